"""Runs the application in the test's own process, with the inline executor."""

import socket
import threading

import uvicorn

from app.api.pages import add_pages
from app.config import Settings
from app.main import create_app, stop_training
from app.storage.database import Database
from app.workers.inline import InlineJobExecutor
from tests.support.polling import wait_until
from tests.support.server import BaseServer


class InProcessServer(BaseServer):
    """Serves `app` on a loopback port from a thread. `settings` are fields of `Settings`.

    Starlette's TestClient is not enough: it cannot disconnect during a request, its sockets have
    no timeout, and the examples in the documentation need a port.
    """

    def __init__(self, data_directory, **settings):
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        settings = Settings(data_dir=data_directory, **settings)
        self.database, self.executor = Database(data_directory), InlineJobExecutor()
        token = self.database.get_or_create_teacher_token() if settings.classroom else None
        self.app = create_app(settings, self.database, self.executor, token)
        add_pages(self.app)
        self._uvicorn = _Uvicorn(
            uvicorn.Config(
                self.app,
                log_config=None,
                access_log=False,
                proxy_headers=False,
                timeout_keep_alive=75,
                timeout_graceful_shutdown=3,
            )
        )
        super().__init__(data_directory, listener.getsockname()[1], token)
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[listener]], daemon=True)
        self._thread.start()
        wait_until(lambda: self._uvicorn.started or not self._thread.is_alive())
        assert self._uvicorn.started, "the application failed to start"

    @classmethod
    def in_classroom_mode(cls, data_directory, **settings):
        return cls(data_directory, public_url="http://class.test/", **settings)

    def _stop(self):
        self._uvicorn.should_exit = True
        self._thread.join()
        self.database.close()


class _Uvicorn(uvicorn.Server):
    async def shutdown(self, sockets=None):
        await stop_training(self.config.app)
        await super().shutdown(sockets)
