"""An HTML body as the plain text that its mail program would have sent."""

import re
from collections import Counter
from html import unescape

# html.parser takes quadratic time on tags that never close.
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(style|script|title)\b.*?(?:</\1\s*+>|\Z)|<[!?][^<>]*+>"
    r"|<(/?)([a-z][a-z0-9:]*+)([^<>]*+)>|([^<]++|<)",
    re.I | re.S,
)
_BLOCK = re.compile(r"div|p|li|[ou]l|tr|td|table|h[1-6r]|blockquote|pre")
_QUOTED = re.compile(r"yahoo_quoted|protonmail_quote", re.I)
_UNSAID = re.compile(
    r"gmail_signature|moz-signature|protonmail_signature_block|composer_signature"
    r"|ms-outlook-mobile-signature|display: ?none|line-through",
    re.I,
)
# Without its pictures, a reply is far shorter than this.
LONGEST = 1_000_000


def html_to_text(html: str) -> str:
    html = re.sub(r"data:[\w/+.-]{1,40};base64,[\w+/=\s]*+", "", html)[:LONGEST]
    pieces: list[str] = []
    depths: Counter[str] = Counter()
    quote = unsaid = None
    is_fresh, bullet = True, ""
    for _, closing, tag, attributes, words in _TOKEN.findall(html):
        if words and not unsaid:
            words = unescape(re.sub(r"&#\d{9,}", "", words))
            words = words if depths["pre"] else re.sub(r"\s+", " ", words)
            if is_fresh and not words.strip():
                continue
            mark = "> " if quote else ""
            pieces += [mark + bullet if is_fresh else "", words.replace("\n", "\n" + mark)]
            is_fresh, bullet = False, ""
        if not (tag := tag.lower()):
            continue
        place = (tag, depths[tag] + (not closing))
        depths[tag] = max(0, depths[tag] + (-1 if closing else 1))
        if closing:
            quote = None if quote == place else quote
            unsaid = None if unsaid == place else unsaid
        elif tag == "blockquote" or _QUOTED.search(attributes):
            quote = quote or place
        elif tag in ("s", "del", "strike") or (
            tag in ("div", "span", "p", "pre") and _UNSAID.search(attributes)
        ):
            unsaid = unsaid or place
        if tag == "li":
            bullet = "" if closing else "- "
        if tag == "br" or (_BLOCK.fullmatch(tag) and not is_fresh):
            pieces.append("\n")
            is_fresh = True
        if closing and tag in ("p", "ul", "ol"):
            pieces.append("\n")
    return "".join(pieces)
