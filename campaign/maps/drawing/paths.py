"""An icon as one path. A browser copies an icon's elements for every hex that shows it."""

from functools import cache
from xml.etree import ElementTree

from .icons import ICONS


@cache
def icon_path(name: str) -> str:
    return "".join(map(_path, ElementTree.fromstring(f"<g>{ICONS[name]}</g>")))


def _path(shape: ElementTree.Element) -> str:
    if shape.tag == "path":
        # A path's first "m" counts from the origin, and not from where the last path ended.
        return f"M0 0{path}" if (path := shape.attrib["d"]).startswith("m") else path
    at = {name: float(value) for name, value in shape.attrib.items()}
    match shape.tag:
        case "line":
            return f"M{at['x1']:g} {at['y1']:g} {at['x2']:g} {at['y2']:g}"
        case "circle" | "ellipse":
            rx, ry = (at["r"], at["r"]) if "r" in at else (at["rx"], at["ry"])
            half = f"a{rx:g} {ry:g} 0 0 1"
            return f"M{at['cx'] - rx:g} {at['cy']:g}{half} {2 * rx:g} 0{half} {-2 * rx:g} 0Z"
        case "rect":
            radius = at["rx"]
            across, down = at["width"] - 2 * radius, at["height"] - 2 * radius
            r = f"{radius:g}"
            turn = f"a{r} {r} 0 0 1"
            return (
                f"M{at['x'] + radius:g} {at['y']:g}h{across:g}{turn} {r} {r}v{down:g}"
                f"{turn} -{r} {r}h{-across:g}{turn} -{r} -{r}v{-down:g}{turn} {r} -{r}Z"
            )
    raise ValueError(f"An icon has a <{shape.tag}>, which cannot be made into a path.")
