"""A drawing as a PNG. resvg holds the interpreter's lock, so it runs in a process of its own."""

import json
import re
import subprocess
import sys
from importlib.resources import files
from io import BytesIO

from PIL import Image

SECONDS = 60
PROGRAM = (
    "import json, sys, resvg_py;"
    "sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin.buffer)))"
)
OPTIONS = {
    # For a server with no fonts. They cover Latin, Greek and Cyrillic; its own serve other scripts.
    "font_files": [
        str(files("font_source_sans_pro") / "files" / "SourceSansPro-Regular.ttf"),
        str(files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.ttf"),
        str(files("font_source_serif_pro") / "files" / "SourceSerifPro-Bold.ttf"),
    ],
    "serif_family": "Source Serif Pro",
    "sans_serif_family": "Source Sans Pro",
    # These parts of a map are faint or unseen, and would take half of the time.
    "style_sheet": """
        .zones, .dusk, rect[fill="url(#waves)"], .shallows use:first-child { display: none }
        .held { clip-path: none; stroke-width: 3 }
        .sea, .shallows, .relief { shape-rendering: crispEdges }
    """,
}
TEXT = re.compile(r"<text\b.*?</text>", re.DOTALL)
EMOJI_JOINTS = re.compile(
    "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"  # styles, keycaps, tones, tags
    "|\u200d(?=[\u2190-\u2bff\U0001f000-\U0001faff])"  # Persian and Hindi keep their joiners
)
FLAG_LETTERS = {0x1F1E6 + n: ord("A") + n for n in range(26)}
LIGATURE = re.compile("f(?=[filt][^<>]*<)")


def png_of(svg: str, width: int) -> bytes:
    options = {**OPTIONS, "svg_string": TEXT.sub(_unjoined, svg), "width": width}
    done = subprocess.run(
        [sys.executable, "-P", "-c", PROGRAM],
        input=json.dumps(options).encode(),
        capture_output=True,
        timeout=SECONDS,
    )
    if done.returncode:
        raise RuntimeError(f"resvg failed: {done.stderr.decode(errors='replace')}")
    return done.stdout


def with_palette(png: bytes) -> bytes:
    """A map has few colours, and a palette cuts its size to a quarter."""
    small = BytesIO()
    picture = Image.open(BytesIO(png)).quantize(128, method=Image.Quantize.FASTOCTREE)
    picture.save(small, "PNG", compress_level=3)
    return small.getvalue()


def _unjoined(text: re.Match[str]) -> str:
    """resvg borrows a glyph from another font only if both give the line as many glyphs.

    So one joined emoji, or one "fi", would make boxes of every emoji and kanji beside it.
    """
    if text[0].isascii():
        return text[0]
    return LIGATURE.sub("f\u200c", EMOJI_JOINTS.sub("", text[0]).translate(FLAG_LETTERS))
