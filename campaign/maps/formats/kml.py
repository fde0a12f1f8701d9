"""KML, from Google My Maps, Google Earth or QGIS. Links in it are never followed."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from battles.rosters.notices import gettext_noop
from campaign.maps.errors import MapError
from campaign.maps.features import PointCount
from campaign.maps.formats.text import decoded

_MOST_TAGS = 500_000
_DEEPEST = 100
_PREFIX = re.compile(r"(</?)[\w.-]+:(?=\w)")
_DECLARED = re.compile(rb"\s*<\?xml[^>]{0,80}encoding=[\"']([\w-]+)")


class _Builder(TreeBuilder):
    """Drops namespaces, since each program has its own, and keeps the tree shallow."""

    depth = 0

    def start(self, tag: Any, attributes: dict[Any, Any]) -> Element:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise _too_intricate()
        return super().start(tag.rpartition("}")[2], {"name": attributes.get("name", "")})

    def end(self, tag: Any) -> Element:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2])


def from_kml(*pages: bytes) -> dict[str, Any]:
    roots, count = [_root(page) for page in pages], PointCount()
    features = [feature for root in roots for feature in _features(root, "", count)]
    if not features and any(root.find(".//NetworkLink") is not None for root in roots):
        raise MapError(
            gettext_noop(
                "This KML only links to a map online. Export it again with “Keep data up to date” "
                "turned off."
            )
        )
    if not features:
        raise MapError(gettext_noop("This KML has no shapes, markers or lines."))
    return {"name": _text(roots[0].find("Document/name")), "features": features}


def _root(page: bytes) -> Element:
    if page.count(b"<") + page.count(b"=") > _MOST_TAGS:
        raise _too_intricate()
    parser = DefusedXMLParser(target=_Builder(), forbid_dtd=False)
    try:
        # Google Earth is known to write prefixes that it never declares.
        parser.feed(_PREFIX.sub(r"\1", _as_text(page).lstrip()).replace(" xsi:", " xsi-"))
        root: Element = parser.close()
    except DefusedXmlException:
        raise MapError(
            gettext_noop("The file declares XML entities, which no map needs. Export it again.")
        ) from None
    except ParseError as error:
        raise MapError(
            gettext_noop("Line %(line)s: the XML is damaged or cut short. Export the map again."),
            line=error.position[0],
        ) from None
    if root.tag not in ("kml", "Document", "Folder"):
        raise MapError(
            gettext_noop(
                "This is XML (SVG, GPX…), but not KML. Export the map as KML or GeoJSON, or upload "
                "a picture of it in My maps."
            )
        )
    return root


def _as_text(page: bytes) -> str:
    """An editor that saves in another encoding leaves the declaration as it was."""
    declared = _DECLARED.match(page)
    try:
        text = page.decode(declared[1].decode() if declared else "utf-8-sig")
        return decoded(page) if "\0" in text else text.encode().decode()  # no lone surrogates
    except (LookupError, ValueError):
        return decoded(page)


def _too_intricate() -> MapError:
    return MapError(gettext_noop("The KML has too many parts. Export one layer of it."))


def _features(parent: Element, folder: str, count: PointCount) -> Iterator[dict[str, Any]]:
    for child in parent:
        if child.tag == "Placemark":
            shapes = list(_geometries(child, count))
            yield {
                "layer": folder,
                "properties": _properties(child, folder),
                "geometry": {"type": "GeometryCollection", "geometries": shapes},
            }
        elif child.tag in ("Document", "Folder"):
            name = _text(child.find("name")) if child.tag == "Folder" else ""
            yield from _features(child, name or folder, count)


def _properties(placemark: Element, folder: str) -> dict[str, str]:
    own = {tag: _text(placemark.find(tag)) for tag in ("name", "description")} | {"folder": folder}
    columns = {data.attrib["name"]: _text(data.find("value")) for data in placemark.iter("Data")}
    columns |= {data.attrib["name"]: _text(data) for data in placemark.iter("SimpleData")}
    return columns | {key: value for key, value in own.items() if value}


def _geometries(parent: Element, count: PointCount) -> Iterator[dict[str, Any]]:
    for shape in parent:
        if shape.tag == "MultiGeometry":
            yield from _geometries(shape, count)
        elif shape.tag in ("Polygon", "LinearRing"):
            shell = shape.findall("outerBoundaryIs//coordinates") or shape.findall("coordinates")
            rings = shell and shell + shape.findall("innerBoundaryIs/LinearRing/coordinates")
            yield {"type": "Polygon", "coordinates": [_points(ring, count) for ring in rings]}
        elif points := _points(shape.find("coordinates"), count):
            is_marker = shape.tag == "Point"
            yield {
                "type": "Point" if is_marker else "LineString",
                "coordinates": points[0] if is_marker else points,
            }


def _points(coordinates: Element | None, count: PointCount) -> list[list[Any]]:
    text = " ".join(_text(coordinates).split()).replace(" ,", ",").replace(", ", ",")
    count.add(text.count(" ") + 1)
    return [point.split(",", 2)[:2] for point in text.split()]


def _text(element: Element | None) -> str:
    return "" if element is None else (element.text or "").strip()
