"""Sends a recorder's snapshots from a thread of its own, in batches."""

import logging
import threading
from collections import deque
from typing import Any, NamedTuple

from glassnet.connection import Connection
from glassnet.errors import GlassnetError, InputError

SEND_INTERVAL_SECONDS = 0.5
MAX_BATCH_LENGTH, MAX_BATCH_BYTES = 64, 4_000_000
MAX_QUEUE_LENGTH, MAX_QUEUE_BYTES = 5_000, 128_000_000
ASSUMPTIONS = (
    'It was checked with a {output} output and loss="{loss}". If your loop differs, pass loss=, '
    'loss_scale=, reduction= or training={{"l2": ...}} to watch.'
)

logger = logging.getLogger("glassnet")


class QueuedSnapshot(NamedTuple):
    body: dict[str, Any]
    byte_count: int


class SnapshotSender:
    """`gradient_fault` is the first that the server has found."""

    def __init__(self, connection: Connection, network_id: str) -> None:
        self._connection, self._path = connection, f"/networks/{network_id}/snapshots/batch"
        self._queue: deque[QueuedSnapshot] = deque()
        self._is_closing = threading.Event()
        self._reported_problems: set[str] = set()
        self.gradient_fault: dict[str, Any] | None = None
        self.has_lost_snapshot = False
        self._thread = threading.Thread(target=self._send_until_closed, daemon=True)
        self._thread.start()

    def has_room(self, byte_count: int) -> bool:
        length = len(self._queue)
        return length < MAX_QUEUE_LENGTH and length * byte_count < MAX_QUEUE_BYTES

    def enqueue(self, snapshot: QueuedSnapshot) -> None:
        self._queue.append(snapshot)

    def close(self) -> None:
        """Returns once the queue is sent, or the server has failed."""
        self._is_closing.set()
        while self._thread.is_alive():
            self._thread.join(SEND_INTERVAL_SECONDS)  # With a timeout, Ctrl+C works on Windows.

    def report_problem(self, kind: str, message: str) -> None:
        """Logs each kind once. A warning could be configured to raise inside the user's loop."""
        if kind not in self._reported_problems:
            self._reported_problems.add(kind)
            logger.warning("glassnet: %s", message)

    def _send_until_closed(self) -> None:
        is_closing = False
        while not is_closing:
            is_closing = self._is_closing.wait(SEND_INTERVAL_SECONDS)
            while self._queue:
                batch = self._take_batch()
                try:
                    self._send(batch)
                except GlassnetError as error:
                    self.report_problem("server", f"Steps are not being logged: {error}")
                    self._discard_queue()

    def _take_batch(self) -> list[dict[str, Any]]:
        length = min(
            len(self._queue), MAX_BATCH_LENGTH, max(1, MAX_BATCH_BYTES // self._queue[0].byte_count)
        )
        return [self._queue.popleft().body for _ in range(length)]

    def _discard_queue(self) -> None:
        self.has_lost_snapshot = True
        self._queue.clear()

    def _send(self, batch: list[dict[str, Any]]) -> None:
        if self.has_lost_snapshot or self.gradient_fault:
            # A gradient may belong to the step before it, which the server then lacks.
            batch[0].pop("gradients", None)
        try:
            summary = self._connection.post_arrays(self._path, {"snapshots": batch})
        except InputError as error:
            self._send_valid_snapshots(batch, error)
            return
        self.has_lost_snapshot = False
        if fault := summary["gradient_fault"]:
            self.gradient_fault = fault
            assumptions = ASSUMPTIONS.format(output=summary["layers"][-1]["activation"], **summary)
            self.report_problem("gradient", f"{fault['message']} {assumptions}")

    def _send_valid_snapshots(self, batch: list[dict[str, Any]], error: InputError) -> None:
        """A batch is refused as a whole, and the error names one snapshot."""
        if len(batch) > 1:
            for snapshot in batch:
                self._send([snapshot])
            return
        (snapshot,) = batch
        message = error.message.removeprefix("snapshots.0.")
        if error.reason in ("finite_number", "overflow"):
            message = "training has diverged, so its numbers overflow. Try a lower learning rate."
        if snapshot.pop("gradients", None):
            for name in ("samples", "x", "y"):
                snapshot.pop(name, None)
            self._send(batch)
            if not self.has_lost_snapshot:
                self.report_problem(
                    "unchecked",
                    f"The gradient of step {snapshot['step']} was not checked: {message}",
                )
        else:
            self.has_lost_snapshot = True
            self.report_problem(error.reason, f"Step {snapshot['step']} was not logged: {message}")
