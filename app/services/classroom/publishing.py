"""Stores a new or changed inbox item, and tells the students who are connected."""

from functools import partial

from app.domain.inbox import Item
from app.services.connections import ConnectionRegistry
from app.services.roster import Roster
from app.storage.database import Write
from app.storage.inbox import InboxStore, save_item


class Publisher:
    def __init__(self, store: InboxStore, roster: Roster, connections: ConnectionRegistry) -> None:
        self._store, self._roster, self._connections = store, roster, connections

    async def publish(self, item: Item, *writes: Write) -> None:
        """`writes` are in the same transaction."""
        await self._store.write(partial(save_item, item), *writes)
        for student in self._roster.list_students(self._roster.get_class_or_raise(item.code)):
            self._connections.notify(student.id, "inbox")
