"""Waits for a long request while it shows a progress bar."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

POLL_SECONDS = 0.5
BAR_WIDTH = 24


def run_with_progress[T](
    task: Callable[[], T],
    describe_progress: Callable[[], tuple[float | None, str]] | None,
    cancel: Callable[[], object],
) -> T:
    """`describe_progress` gives a fraction, if known, and a text. Ctrl+C calls `cancel`."""
    line_length = 0

    def draw() -> None:
        nonlocal line_length
        assert describe_progress
        fraction, text = describe_progress()
        if fraction is not None:
            bar = ("#" * int(BAR_WIDTH * min(fraction, 1))).ljust(BAR_WIDTH, ".")
            text = f"[{bar}] {fraction:4.0%}  {text}"
        print(f"\r{text:{line_length}}", end="", file=sys.stderr, flush=True)
        line_length = len(text)

    # On another thread, since Ctrl+C cannot interrupt a socket read on Windows.
    with ThreadPoolExecutor(1) as thread:
        future = thread.submit(task)
        try:
            while not wait([future], POLL_SECONDS).done:
                if describe_progress:
                    draw()
            if line_length and not future.exception():
                draw()
        except BaseException:
            # Repeated, in case the task's request had not yet reached the server.
            while not future.done():
                cancel()
                wait([future], POLL_SECONDS)
            raise
        finally:
            if line_length:
                print(file=sys.stderr)
        return future.result()
