"""Sends requests, with large arrays as npz, and turns error responses into exceptions."""

import io
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx
import numpy as np

from glassnet.arrays import to_array
from glassnet.errors import GlassnetError, InputError, NotFoundError, ServerConnectionError

NPZ_MEDIA_TYPE = "application/x-npz"
MIN_BINARY_SIZE = 1_000  # For fewer numbers, JSON is faster.
TIMEOUT = httpx.Timeout(120, connect=5)


class Connection:
    """`find_url` is called again if the server cannot be reached, so it can start another."""

    def __init__(self, find_url: Callable[[], str], token: str | None, language: str) -> None:
        self._find_url, self.url = find_url, find_url()
        headers = {"Accept-Language": language}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        # A proxy in the environment cannot reach this computer, and loading certificates is slow.
        is_remote = httpx.URL(self.url).host not in ("127.0.0.1", "localhost", "::1")
        verify = is_remote or self.url.startswith("https")
        self._client = httpx.Client(
            headers=headers, timeout=TIMEOUT, trust_env=is_remote, verify=verify
        )

    def close(self) -> None:
        self._client.close()

    def request(self, method: str, path: str, body: Any = None, **query: Any) -> Any:
        content = None if body is None else _encode_json(body)
        response = self.send(
            method, path, query, content=content, headers={"Content-Type": "application/json"}
        )
        return response.json() if response.content else None

    def post_arrays(
        self, path: str, body: dict[str, Any], is_large_response: bool = False, **query: Any
    ) -> Any:
        """For the routes that take and give npz."""
        arrays: dict[str, Any] = {}
        content, headers = (
            _encode_json(_extract_arrays(body, "", arrays)),
            {"Content-Type": "application/json"},
        )
        if arrays:
            buffer = io.BytesIO()
            np.savez(buffer, json=np.frombuffer(content, np.uint8), **arrays)
            content, headers = buffer.getvalue(), {"Content-Type": NPZ_MEDIA_TYPE}
        if is_large_response:
            headers["Accept"] = NPZ_MEDIA_TYPE
        response = self.send("POST", path, query, content=content, headers=headers)
        is_npz = response.headers.get("Content-Type") == NPZ_MEDIA_TYPE
        return _decode_npz(response.content) if is_npz else response.json()

    def send(self, method: str, path: str, query: dict[str, Any], **options: Any) -> httpx.Response:
        if self._client.is_closed:
            raise ServerConnectionError("The client is closed. Call glassnet.connect() again.")
        options["params"] = {name: value for name, value in query.items() if value is not None}
        try:
            try:
                response = self._client.request(method, f"{self.url}api/v1{path}", **options)
            except httpx.ConnectError:  # Nothing was sent, so it is safe to send again.
                self.url = self._find_url()
                response = self._client.request(method, f"{self.url}api/v1{path}", **options)
        except httpx.TransportError as error:
            raise ServerConnectionError(f"{self.url} did not answer: {error!r}") from None
        if not response.is_success:
            raise _create_error(response)
        return response


def _encode_json(body: object) -> bytes:
    def convert(value: object) -> object:
        if isinstance(value, Path):
            return str(value)
        array = to_array(value)
        if array.ndim == 0 and array.dtype == object:
            raise InputError(f"A {type(value).__name__} cannot be sent to the server.")
        return array.tolist()

    return json.dumps(body, default=convert).encode()


def _extract_arrays(value: object, path: str, arrays: dict[str, Any]) -> object:
    """Moves each large array to `arrays`, under its path."""
    if (
        isinstance(value, np.ndarray)
        and value.size >= MIN_BINARY_SIZE
        and value.dtype.kind in "biuf"
    ):
        arrays[path[1:]] = value
        return None
    if isinstance(value, dict):
        return {key: _extract_arrays(item, f"{path}/{key}", arrays) for key, item in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [
            _extract_arrays(item, f"{path}/{index}", arrays) for index, item in enumerate(value)
        ]
    return value


def _decode_npz(content: bytes) -> Any:
    with np.load(io.BytesIO(content)) as archive:
        document = json.loads(archive["json"].tobytes())
        for name in set(archive) - {"json"}:
            *parent_keys, key = name.split("/")
            parent = document
            for parent_key in parent_keys:
                parent = parent[int(parent_key) if isinstance(parent, list) else parent_key]
            parent[key] = archive[name]
    return document


def _create_error(response: httpx.Response) -> GlassnetError:
    try:
        detail = response.json()["detail"]
    except ValueError, KeyError, TypeError:  # From a proxy, or another kind of server.
        detail = f"{response.url} answered {response.status_code} {response.reason_phrase}."
    if isinstance(detail, list):
        field = ".".join(map(str, detail[0]["loc"][1:]))
        message = f"{field}: {detail[0]['msg']}" if field else detail[0]["msg"]
        return InputError(message, field, detail[0]["type"], detail[0].get("ctx"))
    return (NotFoundError if response.status_code == 404 else GlassnetError)(
        detail, response.status_code
    )
