"""The WebSocket on which a page receives frames. A page sends its commands over REST."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic import ValidationError

from app.api.dependencies import get_service
from app.domain.ownership import GUEST
from app.errors import TooManyRequestsError, UnauthorizedError
from app.jobs.frames.encoding import encode_message
from app.schemas.client_messages import CLIENT_MESSAGE, Hello, Watch
from app.services.authentication import Authenticator
from app.services.connections import ConnectionRegistry
from app.services.frames import FrameStream

router = APIRouter()

HELLO_TIMEOUT_SECONDS = 10


@router.websocket("/live")
async def stream_frames(socket: WebSocket) -> None:
    await socket.accept()
    try:
        hello = await asyncio.wait_for(_receive_text(socket), HELLO_TIMEOUT_SECONDS)
        await _serve_user(socket, Hello.model_validate_json(hello))
    except* (ValidationError, UnauthorizedError, TooManyRequestsError, TimeoutError) as errors:
        reason = getattr(errors.exceptions[0], "reason", "")
        with suppress(WebSocketDisconnect):
            await socket.close(status.WS_1008_POLICY_VIOLATION, reason)
    except* WebSocketDisconnect:
        pass


def _authenticate(socket: WebSocket, hello: Hello) -> str:
    return GUEST if hello.guest else get_service(socket, Authenticator).authenticate(hello.token)


async def _serve_user(socket: WebSocket, hello: Hello) -> None:
    user_id = _authenticate(socket, hello)
    stream: FrameStream = socket.app.state.services[FrameStream](user_id)
    try:
        with get_service(socket, ConnectionRegistry).register(user_id, stream.add_notification):
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(_send_messages(socket, stream, hello, user_id))
                while True:
                    message = CLIENT_MESSAGE.validate_json(await _receive_text(socket))
                    if isinstance(message, Watch):
                        stream.set_watch(message)
                    else:
                        stream.acknowledge_frame()
    finally:
        stream.unsubscribe()


async def _send_messages(
    socket: WebSocket, stream: FrameStream, hello: Hello, user_id: str
) -> None:
    async for message in stream.generate_messages():
        if _authenticate(socket, hello) != user_id:  # The token may have been revoked.
            raise UnauthorizedError("token")
        await socket.send_bytes(encode_message(message))


async def _receive_text(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""
