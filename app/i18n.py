"""Formats messages from the Fluent catalogues, which the page also uses."""

from functools import cache
from typing import Any

from fluent.runtime import FluentBundle, FluentResource

from app.assets import LOCALES


@cache
def _load_bundle(language: str) -> FluentBundle:
    bundle = FluentBundle([language], use_isolating=False)
    for path in (LOCALES / language).glob("*.ftl"):
        bundle.add_resource(FluentResource(path.read_text("utf-8")))
    return bundle


def format_message(message_id: str, language: str = "en", /, **values: Any) -> str:
    bundle = _load_bundle(language)
    pattern = bundle.get_message(message_id).value
    assert pattern is not None
    return str(bundle.format_pattern(pattern, values)[0])


def select_language(accept_language: str | None) -> str:
    return "zh" if (accept_language or "").lower().startswith("zh") else "en"
