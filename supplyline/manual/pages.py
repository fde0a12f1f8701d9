"""The manual's Markdown files as HTML. Their links work in the repository and here alike."""

import posixpath
import re
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

# Raw HTML is shown as text.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Heading(NamedTuple):
    level: int
    text: str
    anchor: str


class ManualPage(NamedTuple):
    name: str  # such as "players/battles"
    headings: list[Heading]
    body: SafeString  # all that follows the title

    @property
    def title(self) -> str:
        return self.headings[0].text

    def get_absolute_url(self) -> str:
        return reverse("manual_page", args=[self.name])


@cache
def files() -> dict[str, Path]:
    paths = sorted((settings.BASE_DIR / "docs").glob("*/*.md"))
    return {f"{path.parent.name}/{path.stem}": path for path in paths}


@cache
def page_named(name: str) -> ManualPage:
    tokens = _MARKDOWN.parse(files()[name].read_text("utf-8"))
    headings = _anchor_headings(tokens)
    for token in tokens:
        _relink(token.children or [], name)
    _fit_tables(tokens)
    html = _MARKDOWN.renderer.render(tokens[3:], _MARKDOWN.options, {})
    return ManualPage(name, headings, mark_safe(html))


def _words(inline: Token) -> str:
    return "".join(child.content for child in inline.children or ())


def _anchor_headings(tokens: list[Token]) -> list[Heading]:
    """With the anchors that GitHub gives them."""
    headings = []
    used: Counter[str] = Counter()
    for token, inline in pairwise(tokens):
        if token.type == "heading_open":
            slug = re.sub(r"[^\w -]", "", _words(inline).lower()).replace(" ", "-")
            token.attrSet("id", anchor := f"{slug}-{used[slug]}" if used[slug] else slug)
            used[slug] += 1
            headings.append(Heading(int(token.tag[1]), _words(inline), anchor))
    return headings


def _relink(inlines: list[Token], name: str) -> None:
    """A link to a file that the site does not serve is left as its words."""
    is_served = True
    for token in inlines:
        if token.type == "link_open":
            url = urlsplit(str(token.attrs["href"]))
            path = posixpath.normpath(posixpath.join(name, "..", url.path)).removesuffix(".md")
            is_served = bool(url.scheme) or not url.path or path in files()
            if url.path and not url.scheme and is_served:
                anchor = f"#{url.fragment}" if url.fragment else ""
                token.attrSet("href", reverse("manual_page", args=[path]) + anchor)
        if token.type in ("link_open", "link_close"):
            token.hidden = not is_served


def _fit_tables(tokens: list[Token]) -> None:
    """Gives each cell its column's heading, so that a phone can show a row as a card."""
    columns: list[str] = []
    column = 0
    for token, inline in pairwise(tokens):
        if token.type == "table_open":
            columns = []
        elif token.type == "tr_open":
            column = 0
        elif token.type == "th_open":
            columns.append(_words(inline))
        elif token.type == "td_open":
            token.attrSet("data-column", columns[column])
            column += 1
        if token.type in ("th_open", "td_open"):
            token.attrs.pop("style", None)  # the site's policy forbids inline styles
