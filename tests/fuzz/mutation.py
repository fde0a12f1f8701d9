"""Changes that keep a file's wrapping sound, since random bytes never get past a zip or JSON."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import deepcopy
from email import encoders, message_from_bytes
from io import BytesIO
from random import Random
from typing import Any
from xml.etree.ElementTree import tostring
from zipfile import ZipFile, ZipInfo

from defusedxml.ElementTree import fromstring

from tests.fuzz import oddities

Change = Callable[[bytes, Random], bytes]
Place = tuple[Any, Any]  # a list or a dict, and an index into it

# Stands in for text that the format's own writer would refuse or escape.
_SLOT = "@slot@"


def mutate(data: bytes, rng: Random) -> bytes:
    wrappings: dict[bytes, Change] = {b"PK": _zip, b"{": _json, b"<": _xml, b"From:": _mail}
    inside = next((change for start, change in wrappings.items() if data.startswith(start)), None)
    if inside and rng.random() < 0.9:
        try:
            return inside(data, rng)
        except Exception:  # an earlier change broke the wrapping
            pass
    return rng.choice((_text, _text, _bytes))(data, rng)


def _bytes(data: bytes, rng: Random) -> bytes:
    at = rng.randint(0, len(data))
    new = rng.choice((rng.randbytes(1), rng.randbytes(4), b"\xff" * 4, b"\0" * 4))
    return data[:at] + new + data[at + rng.choice((0, len(new), len(new), len(new), len(data))) :]


def _text(data: bytes, rng: Random) -> bytes:
    words = _reworded(data.decode("latin-1"), rng, lambda odd: _encoded(odd).decode("latin-1"))
    return words.encode("latin-1")


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _reworded(text: str, rng: Random, spelt: Callable[[str], str] = str) -> str:
    """One word or line replaced, added to, repeated or dropped."""
    pieces = re.split(rng.choice((r"([^\w-])", r"([\s,;=\"])", r"(?<=\n)")), text)
    at = rng.randrange(len(pieces))
    odd = spelt(str(rng.choice(rng.choice((oddities.WORDS, oddities.WORDS, oddities.NUMBERS)))))
    old = pieces[at]
    many = "".join(pieces[at : at + 3])[:200] * rng.choice((2, 2, 30, 600))
    pieces[at] = rng.choice((odd, odd, old + odd, odd + old, many, rng.choice(pieces), ""))
    return "".join(pieces)


def _zip(data: bytes, rng: Random) -> bytes:
    with ZipFile(BytesIO(data)) as old:
        files = {name: old.read(name) for name in old.namelist()}
    [name] = rng.choices(list(files), [len(content) + 1 for content in files.values()])
    if rng.random() < 0.03:
        files[_reworded(name, rng)] = files.pop(name)
    else:
        files[name] = mutate(files[name], rng)
    out = BytesIO()
    with ZipFile(out, "w") as new:
        for name, content in files.items():
            new.writestr(ZipInfo(name), content)
    return out.getvalue()


def _places(value: Any, shape: str = "") -> Iterator[tuple[str, Place]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            inner = f"{shape}.{key if str(key).isidentifier() else ''}"
            yield inner, (value, key)
            yield from _places(value[key], inner)


def _json(data: bytes, rng: Random) -> bytes:
    document = json.loads(data)
    shapes: dict[str, list[Place]] = defaultdict(list)
    for shape, place in _places(document):
        shapes[shape].append(place)
    # By shape first, so that a rare field is picked as often as a common one.
    alike, others = rng.choices(list(shapes.values()), k=2)
    (holder, key), (twin, twin_key), (other, other_key) = map(rng.choice, (alike, alike, others))
    value, roll = holder[key], rng.random()
    if roll < 0.12:
        del holder[key]
    elif roll < 0.2 and isinstance(holder, list):
        holder[key:key] = [value] * rng.choice((1, 1, 40))
    elif roll < 0.2:  # a key twice, or one that names nothing
        holder[rng.choice((key + _SLOT * 2, _reworded(key, rng)))] = twin[twin_key]
    elif roll < 0.35:
        holder[key] = deepcopy(twin[twin_key])
    elif roll < 0.42:
        holder[key] = deepcopy(other[other_key])
    elif roll < 0.6:
        holder[key] = _SLOT
    else:
        holder[key] = _of_its_type(value, rng)
    text = json.dumps(document).replace(_SLOT * 2, "")
    return text.replace(f'"{_SLOT}"', rng.choice(oddities.JSON)).encode()


def _of_its_type(value: Any, rng: Random) -> Any:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return rng.choice((rng.choice(oddities.NUMBERS), value + rng.choice((-1, 1)), -value))
    if isinstance(value, str):
        return rng.choice((_reworded(value, rng), rng.choice(oddities.WORDS)))
    if isinstance(value, list) and rng.random() < 0.03:
        return [rng.choice((0, {}))] * 200_000  # a fault in each
    if isinstance(value, list):
        return rng.choice(([], value[:1], value[::-1], [*value, rng.choice(oddities.WORDS)]))
    return rng.choice(({}, "p1", 1))


def _xml(data: bytes, rng: Random) -> bytes:
    root = fromstring(data)
    one, other = rng.choices(list(root.iter()), k=2)
    roll, odd = rng.random(), ""
    if roll < 0.1:
        one.clear()
    elif roll < 0.35:
        one.extend([deepcopy(rng.choice([other, *one]))] * rng.choice((1, 1, 1, 40)))
    else:
        name = rng.choice([*one.attrib, "customName"])
        odd = rng.choice((_reworded(one.get(name, ""), rng), other.get(name, "")))
        one.set(name, _SLOT)
    written: bytes = tostring(root, encoding="utf-8")
    return written.replace(_SLOT.encode(), _encoded(odd))


def _mail(data: bytes, rng: Random) -> bytes:
    if rng.random() < 0.5:
        return _text(data, rng)
    mail = message_from_bytes(data)
    part: Any = rng.choice([part for part in mail.walk() if not part.is_multipart()])
    if rng.random() < 0.2:
        part.set_param("charset", rng.choice(oddities.WORDS))
    part.set_payload(_text(part.get_payload(decode=True), rng))
    del part["Content-Transfer-Encoding"]
    encoders.encode_base64(part)
    return mail.as_bytes()
