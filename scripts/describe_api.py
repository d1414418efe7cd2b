"""Write static/generated/openapi.json: the REST description, plus the socket's messages.

The page's TypeScript types are generated from that file.
"""

import json
from pathlib import Path

from pydantic import TypeAdapter

from app.main import create_api
from app.schemas.client_messages import Hello, Ready, Watch
from app.schemas.server_messages import ServerMessage

OUTPUT_PATH = Path(__file__).resolve().parent.parent / "static/generated/openapi.json"


def describe_api() -> dict:
    description = create_api().openapi()
    schemas = description["components"]["schemas"]
    for name, message_type, mode in (
        ("ClientMessage", Hello | Watch | Ready, "validation"),
        ("ServerMessage", ServerMessage, "serialization"),
    ):
        adapter = TypeAdapter(message_type)
        schema = adapter.json_schema(mode=mode, ref_template="#/components/schemas/{model}")
        schemas |= schema.pop("$defs") | schemas | {name: schema}
    return description


if __name__ == "__main__":
    OUTPUT_PATH.parent.mkdir(exist_ok=True)
    OUTPUT_PATH.write_text(json.dumps(describe_api()))
