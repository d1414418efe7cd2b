"""Limits the guessing of class codes. It ignores IP addresses, since a class shares one."""

import asyncio
import time

BURST_FAILURE_COUNT = 100
FAILURES_PER_SECOND = 10


class JoinRateLimiter:
    """A context manager for one attempt, which counts as a failure if its block raises.

    After a burst of failures every attempt is delayed, since otherwise the delay would reveal
    whether a code is valid. No attempt is rejected, and only failures add delay.
    """

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._bucket_full_time = 0.0

    async def __aenter__(self) -> None:
        async with self._lock:
            burst_seconds = BURST_FAILURE_COUNT / FAILURES_PER_SECOND
            delay_seconds = self._bucket_full_time - burst_seconds - time.monotonic()
            if delay_seconds > 0:
                await asyncio.sleep(delay_seconds)

    async def __aexit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type:
            start_time = max(self._bucket_full_time, time.monotonic())
            self._bucket_full_time = start_time + 1 / FAILURES_PER_SECOND
