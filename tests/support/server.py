"""The interface that `InProcessServer` and `ServerProcess` share."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.api import Api


class BaseServer:
    """In classroom mode, `api` sends the teacher's token."""

    def __init__(self, data_directory, port, teacher_token):
        self.data_directory, self.port, self.token = data_directory, port, teacher_token
        self.url = f"http://127.0.0.1:{port}/"
        self.socket_url = f"ws://127.0.0.1:{port}/api/v1/live"
        # Plain HTTP needs no certificates, and loading them is most of the cost of a client.
        self.api = Api(base_url=f"{self.url}api/v1", timeout=60, trust_env=False, verify=False)
        if teacher_token:
            self.api.headers["Authorization"] = f"Bearer {teacher_token}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.api.close()
        self._stop()

    @contextmanager
    def open_socket(self, token=None):
        """Opens the WebSocket, and sends the `hello` message with `token`."""
        with connect(self.socket_url, proxy=None, max_size=None, max_queue=None) as connection:
            connection.send(json.dumps({"type": "hello", "token": token}))
            yield connection

    def _stop(self):
        raise NotImplementedError
