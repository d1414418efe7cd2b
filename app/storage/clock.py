"""The timestamps of stored rows, which also order them."""

import time

_last_timestamp = 0.0


def get_timestamp() -> float:
    """Strictly increasing, although the Windows clock has a resolution of 16 ms."""
    global _last_timestamp
    _last_timestamp = max(time.time(), _last_timestamp + 1e-6)
    return _last_timestamp
