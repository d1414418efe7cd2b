"""Records what the playground shows while Python loads, from the application itself."""

import asyncio
import json
from contextlib import aclosing
from tempfile import TemporaryDirectory
from typing import NamedTuple

from app.browser.host import start_host


class FirstScreen(NamedTuple):
    """The body of `/catalogue`, and the first socket message for the default network."""

    catalogue: bytes
    frame: bytes


async def record_first_screen() -> FirstScreen:
    with TemporaryDirectory() as data_directory:
        async with aclosing(await start_host(data_directory, _NativeScript())) as host:
            catalogue = await host.send_request("GET", "/api/v1/catalogue", [], b"")
            network = await host.send_request("POST", "/api/v1/networks?draft=true", [], b"")
            messages: asyncio.Queue[bytes] = asyncio.Queue()
            socket = host.open_socket(
                "/api/v1/live", messages.put_nowait, lambda _: messages.shutdown()
            )
            socket.send(json.dumps({"type": "hello", "token": None}))
            socket.send(json.dumps({"type": "watch", "network": json.loads(network.body)["id"]}))
            frame = await messages.get()
            socket.close()
            await socket.task
    return FirstScreen(catalogue.body, frame)


class _NativeScript:
    """Outside a browser, every library is installed."""

    async def load_bundle(self, name: str) -> bool:
        return False

    async def yield_control(self) -> None:
        await asyncio.sleep(0)
