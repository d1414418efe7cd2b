"""Lesson text has formulas and images, and can neither run script nor load from another host."""

import pytest

from app.jobs.lessons.markup import render_block, render_inline


@pytest.mark.parametrize(
    "text", ["$5 and $6", "from $5-$6", "$5和$6", "5$ or 6$", "$5, then $ 6", "only $5", "$$ or $"]
)
def test_prices_are_text(text):
    assert render_block(text) == f"<p>{text}</p>\n"


def test_formulas_are_marked_and_not_read_as_markdown():
    assert render_inline(r"$5 and $a_1 * b_2 * \{c\} < d$") == (
        r'$5 and <span class="math">a_1 * b_2 * \{c\} &lt; d</span>'
    )
    assert render_block("$$\nx^2\n$$") == '<span class="math display">x^2</span>'
    assert render_inline("a $$x$$") == 'a <span class="math display">x</span>'
    assert render_inline(r"`$x$` \$y$") == "<code>$x$</code> $y$"


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a](JaVa&#115;cript:alert(1))",
        "<javascript:alert(1)>",
        "[a](data:text/html,x)",
        "$</span><script>alert(1)</script>$",
        "![a](https://example.invalid/a.png)",
        "![a](//example.invalid/a.png)",
        "![a](../glassnet.png)",
        "![a](..%2Fglassnet.png)",
        "![a](data:image/svg+xml;base64,AAAA)",
    ],
)
def test_active_content_is_text(text):
    assert not any(tag in render_block(text) for tag in ("<script", "<img", "<a"))


def test_image_has_no_address_and_escaped_attributes():
    assert render_inline('![a" onload="b](<./图 1.png>)') == (
        '<img data-image="图 1.png" alt="a&quot; onload=&quot;b">'
    )
