"""A map drawn from the buildings' own outlines, with no tiles behind it."""

import json
import math
from dataclasses import dataclass
from statistics import median
from typing import Any

from copresence.explorer import charts
from copresence.explorer.charts import Spec

Point = tuple[float, float]
Rows = list[dict[str, Any]]

# On a map of more buildings than this, only the fullest are named, and above their outlines.
FEW_BUILDINGS = 16
_FULLEST_NAMED = 5
_BEND = 0.22


@dataclass(frozen=True)
class Shape:
    centre: Point
    rings: list[list[Point]]  # Empty for a building that is known only as a point.


def shapes(buildings: Rows) -> dict[str, Shape]:
    """Those that can be drawn, on a plane where a step east is as long as a step north."""
    found = {each["building_key"]: shape for each in buildings if (shape := _shape(each))}
    latitude = median(shape.centre[1] for shape in found.values()) if found else 0
    # Beyond 90, the file is in a projected system, which is a plane already.
    squeeze = math.cos(math.radians(latitude)) if abs(latitude) < 90 else 1
    return {
        key: Shape(
            (shape.centre[0] * squeeze, shape.centre[1]),
            [[(x * squeeze, y) for x, y in ring] for ring in shape.rings],
        )
        for key, shape in found.items()
    }


def _shape(building: dict[str, Any]) -> Shape | None:
    try:
        rings = _rings(json.loads(building["geometry"]))
    except (TypeError, KeyError, ValueError):
        rings = []
    points = [point for ring in rings for point in ring]
    if not points and None not in (building["lon"], building["lat"]):
        points = [(building["lon"], building["lat"])]
    if not points or not all(math.isfinite(x + y) for x, y in points):
        return None
    xs, ys = zip(*points, strict=True)
    centre = ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
    return Shape(centre, [ring for ring in rings if len(ring) > 2])


def _rings(geometry: dict[str, Any]) -> list[list[Point]]:
    if geometry["type"] == "GeometryCollection":
        return [ring for part in geometry["geometries"] for ring in _rings(part)]
    rings = geometry["coordinates"]
    match geometry["type"]:
        case "Point":
            rings = [[rings]]
        case "LineString":
            rings = [rings]
        case "MultiPolygon":
            rings = [ring for polygon in rings for ring in polygon]
    return [[(float(x), float(y)) for x, y, *_ in ring] for ring in rings]


def draw(placed: dict[str, Shape], buildings: Rows, flows: Rows, most: int, height: int) -> None:
    """`buildings` come the fullest first. `most` people get the darkest shade."""
    outlines: Rows = []
    points: Rows = []
    for building in buildings:
        if shape := placed.get(building["building_key"]):
            facts = {"Building": building["Building"], "People": building["People"]}
            points.append({**facts, **_at(shape.centre), "is_outlined": bool(shape.rings)})
            if shape.rings:
                geometry = {"type": "Polygon", "coordinates": shape.rings}
                outlines.append({"type": "Feature", "geometry": geometry, **facts})
    position = {"longitude": {"field": "x"}, "latitude": {"field": "y"}}
    shaded = {
        "color": charts.shade("People", most),
        "tooltip": [{"field": "Building"}, {"field": "People", "type": "quantitative"}],
    }
    edge = {"stroke": "#51707f", "strokeWidth": 0.7, "invalid": None}
    label = {"type": "text", "fontSize": 12, "fontWeight": 600, "limit": 130}
    is_crowded = len(points) > FEW_BUILDINGS
    if is_crowded or not outlines:
        label["dy"] = -14 if outlines else -20
    labelled = points[:_FULLEST_NAMED] if is_crowded else points
    named = {**position, "text": {"field": "Building"}}
    halo = {"stroke": "white", "strokeWidth": 3, "strokeJoin": "round", "opacity": 0.9}
    layers = [
        _layer(
            _arcs(placed, flows),
            {"type": "line", "interpolate": "basis", "color": charts.HIGHLIGHT, "opacity": 0.55},
            {
                **position,
                "detail": {"field": "arc"},
                "order": {"field": "step"},
                "strokeWidth": {
                    "field": "Moves",
                    "type": "quantitative",
                    "scale": {"range": [0.5, 3 if is_crowded else 8], "zero": True},
                    "legend": {"tickCount": 3, "tickMinStep": 1, "format": ",d"},
                },
                "tooltip": [{"field": name} for name in ("From", "To", "Moves")],
            },
        ),
        _layer(outlines, {"type": "geoshape", **edge}, shaded),
        _layer(
            [point for point in points if not point["is_outlined"]],
            {"type": "circle", "size": 400, "opacity": 1, **edge},
            {**position, **shaded},
        ),
        _layer(labelled, {**label, **halo}, named),
        _layer(labelled, {**label, "color": charts.INK}, named),
    ]
    spec = {
        # A plane, since on a sphere an outline that runs the wrong way round covers the globe.
        "projection": {"type": "identity", "reflectY": True},
        "layer": [layer for layer in layers if layer["data"]["values"]],
    }
    charts.draw(None, spec, height)


def _layer(values: Rows, mark: Spec, encoding: Spec) -> Spec:
    return {"data": {"values": values}, "mark": mark, "encoding": encoding}


def _at(point: Point) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}


def _arcs(placed: dict[str, Shape], flows: Rows) -> Rows:
    """Three points for each flow. It bends to its right, so the two directions lie apart."""
    points = []
    for arc, flow in enumerate(flows):
        (x1, y1), (x2, y2) = placed[flow["origin"]].centre, placed[flow["destination"]].centre
        middle = ((x1 + x2) / 2 + _BEND * (y2 - y1), (y1 + y2) / 2 - _BEND * (x2 - x1))
        points += [
            {**flow, **_at(point), "arc": arc, "step": step}
            for step, point in enumerate([(x1, y1), middle, (x2, y2)])
        ]
    return points
