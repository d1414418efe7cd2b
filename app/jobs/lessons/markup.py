"""Renders a lesson's Markdown to HTML that can neither run script nor load another host's files.

The page typesets each `.math` element, and fetches each `data-image` with the user's token.
"""

from collections.abc import Sequence
from html import escape
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from app.jobs.lessons.images import is_image_name


def _render_formula(_: RendererHTML, tokens: Sequence[Token], index: int, *__: Any) -> str:
    token = tokens[index]
    css_class = "math" if token.type == "math_inline" else "math display"
    return f'<span class="{css_class}">{escape(token.content.strip())}</span>'


def _render_image(renderer: RendererHTML, tokens: Sequence[Token], index: int, *rest: Any) -> str:
    token = tokens[index]
    alt_text = escape(renderer.renderInlineAsText(token.children, *rest))
    source = _get_image_source(token)
    if source.startswith("data:"):  # markdown-it accepts only raster formats here.
        return f'<img src="{escape(source)}" alt="{alt_text}">'
    if is_image_name(source):
        return f'<img data-image="{escape(source)}" alt="{alt_text}">'
    return alt_text


def _get_image_source(token: Token) -> str:
    return unquote(str(token.attrs["src"])).removeprefix("./")


# As in Pandoc, a formula has no space inside its dollar signs and no digit outside them, so that
# "$5 and $6" is text.
_markdown = MarkdownIt("commonmark", {"html": False}).use(
    dollarmath_plugin,
    allow_space=False,
    allow_digits=False,
    allow_labels=False,
    allow_blank_lines=False,
    double_inline=True,
)
for _token_type in ("math_inline", "math_inline_double", "math_block"):
    _markdown.add_render_rule(_token_type, _render_formula)
_markdown.add_render_rule("image", _render_image)


def render_block(text: str) -> str:
    return str(_markdown.render(text))


def render_inline(text: str) -> str:
    return str(_markdown.renderInline(text))


def list_image_sources(text: str) -> list[str]:
    """Each image's file name or address, except for `data:` URLs."""
    tokens = _markdown.parse(text) if "![" in text else []
    children = (child for token in tokens for child in token.children or ())
    sources = (_get_image_source(child) for child in children if child.type == "image")
    return [source for source in sources if not source.startswith("data:")]
