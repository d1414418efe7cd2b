"""Rejects JSON with too many items as it arrives, since parsing can take 100 times its size."""

from collections import Counter

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

from app import limits
from app.i18n import format_message


def limit_json_items(receive: Receive, path: str, language: str) -> Receive:
    """Items are counted by their punctuation, so the limits allow for punctuation in strings."""
    limits_by_kind = {
        "values": (b",", limits.BODY_VALUES),
        "lists": (b"[{", limits.BODY_LISTS),
        "names": (
            b":",
            limits.PREDICTED_NAMES
            if path.endswith(("/predict", "/imports"))
            else limits.BODY_NAMES,
        ),
    }
    counts: Counter[str] = Counter()

    async def receive_and_count() -> Message:
        message = await receive()
        for kind, (punctuation, limit) in limits_by_kind.items():
            counts[kind] += sum(map(message.get("body", b"").count, punctuation))
            if counts[kind] > limit:
                # FastAPI turns any other exception from here into a 400 that names no cause.
                raise HTTPException(
                    413, format_message(f"error-body-{kind}", language, limit=limit)
                )
        return message

    return receive_and_count
