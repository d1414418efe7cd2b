"""The items that a teacher sends, and the rules for due times, attempts and marks."""

import math
from dataclasses import dataclass, field
from datetime import datetime

from app import limits
from app.schemas.inbox import Content, ItemKind


@dataclass(frozen=True)
class Item:
    """`target` is the id of the content, or the kind of exercise."""

    id: str
    code: str
    created: float
    kind: ItemKind
    title: str
    content: Content
    target: str
    fingerprint: str | None = None
    due_at: datetime | None = None
    max_attempts: int | None = None
    withdrawn: bool = False


Attempt = tuple[str, float, float]  # A submission's id, timestamp and score.
BestScores = tuple[float | None, float | None]  # By the deadline, which is the mark, and after it.


@dataclass(slots=True)
class Receipt:
    """One student's state for `item`. An extension can only relax the item's terms."""

    item: Item
    is_opened: bool = False
    work: str | None = None
    extended_due_at: datetime | None = None
    extended_attempts: int | None = None
    attempts: list[Attempt] = field(default_factory=list)

    @property
    def due_at(self) -> datetime | None:
        due_at = self.item.due_at
        return due_at and max(due_at, self.extended_due_at or due_at)

    @property
    def max_attempts(self) -> int | None:
        limit = self.item.max_attempts
        return limit and max(limit, self.extended_attempts or limit)

    @property
    def attempt_limit(self) -> int:
        return self.max_attempts or limits.ATTEMPTS

    @property
    def deadline(self) -> float:
        """A submission after this timestamp is late."""
        due_at = self.due_at
        return due_at.timestamp() if due_at else math.inf

    def find_best_scores(self) -> BestScores:
        deadline = self.deadline
        best_scores: dict[bool, float] = {}
        for _, created, score in self.attempts:
            if score >= best_scores.get(is_late := created > deadline, 0):
                best_scores[is_late] = score
        return best_scores.get(False), best_scores.get(True)
