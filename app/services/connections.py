"""Each user's open sockets, and the network that they used last."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from app import limits
from app.domain.ownership import GUEST, has_quotas
from app.errors import TooManyRequestsError
from app.schemas.server_messages import NotificationEvent, NotificationMessage

Listener = Callable[[NotificationMessage], None]


class ConnectionRegistry:
    def __init__(self) -> None:
        self._listeners: defaultdict[str, list[Listener]] = defaultdict(list)
        self._last_network_ids: dict[str, str] = {}

    @contextmanager
    def register(self, user_id: str, listener: Listener) -> Iterator[None]:
        listeners = self._listeners[user_id]
        limit = limits.GUEST_PAGES if user_id == GUEST else limits.STUDENT_PAGES
        if has_quotas(user_id) and len(listeners) >= limit:
            raise TooManyRequestsError("too-many-pages", limit=limit)
        listeners.append(listener)
        try:
            yield
        finally:
            listeners.remove(listener)

    def is_online(self, user_id: str) -> bool:
        return bool(self._listeners.get(user_id))

    def notify(self, user_id: str, event: NotificationEvent) -> None:
        for listener in self._listeners.get(user_id, ()):
            listener({"type": "notification", "event": event})

    def disconnect(self, user_id: str) -> None:
        """A socket checks its token before each message, so a notification closes a revoked one."""
        self.notify(user_id, "removed")
        self._listeners.pop(user_id, None)
        self._last_network_ids.pop(user_id, None)

    def get_last_network_id(self, user_id: str) -> str | None:
        return self._last_network_ids.get(user_id)

    def set_last_network_id(self, user_id: str, network_id: str) -> None:
        self._last_network_ids[user_id] = network_id
