"""TopoJSON, in which shapes are lists of shared arcs. Each of its objects is a layer."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from battles.rosters.notices import gettext_noop
from campaign.maps.errors import MapError
from campaign.maps.features import PointCount

# How many lists lie round each list of arcs.
_DEPTHS = {"LineString": 0, "MultiLineString": 1, "Polygon": 1, "MultiPolygon": 2}


def from_topojson(document: Any) -> dict[str, Any]:
    try:
        with np.errstate(all="ignore"):
            topology = _Topology(document)
            features = [
                {**member, "type": "Feature", "layer": layer, "geometry": topology.shape(member)}
                for layer, whole in document["objects"].items()
                for member in whole.get("geometries", [whole])
            ]
    except MapError:
        raise
    except (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError):
        raise MapError(
            gettext_noop("The TopoJSON’s arcs or objects are damaged. Export the map again.")
        ) from None
    return {"features": features, "crs": document.get("crs")}


class _Topology:
    def __init__(self, document: Any) -> None:
        self.arcs, self.transform = document["arcs"], document.get("transform")
        self.count = PointCount()  # a small file can use one long arc a million times

    def shape(self, member: Any) -> dict[str, Any] | None:
        match kind := member.get("type"):
            case None:
                return None
            case "GeometryCollection":
                return {"type": kind, "geometries": [self.shape(m) for m in member["geometries"]]}
            case "Point" | "MultiPoint":
                points = self._placed(np.array(member["coordinates"], float)[..., :2])
                return {"type": kind, "coordinates": points.tolist()}
        return {"type": kind, "coordinates": self._lines(member["arcs"], _DEPTHS[kind])}

    def _lines(self, arcs: Any, depth: int) -> list[Any]:
        if depth:
            return [self._lines(inner, depth - 1) for inner in arcs]
        line: list[list[float]] = []
        for index in arcs:
            arc = self.arcs[~index if index < 0 else index]
            self.count.add(len(arc))
            steps = np.array([point[:2] for point in arc], float).reshape(len(arc), 2)
            points = self._placed(steps.cumsum(axis=0) if self.transform else steps)
            line[-1:] = (points[::-1] if index < 0 else points).tolist()
        return line

    def _placed(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        if not self.transform:
            return points
        scale, shift = (np.array(self.transform[key], float) for key in ("scale", "translate"))
        return np.asarray(points * scale.reshape(2) + shift.reshape(2))
