"""Waits for a state that another thread or process produces."""

import time


def wait_until(condition, timeout_seconds=20):
    """Returns the first truthy result of `condition`."""
    deadline = time.monotonic() + timeout_seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"the condition was not met within {timeout_seconds} s"
        time.sleep(0.02)
    return result
