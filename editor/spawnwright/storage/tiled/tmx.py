"""Tiled's XML, restated as its JSON, so that the rest knows one format."""

import io
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element, ParseError, iterparse

from spawnwright.model.errors import MalformedError

Data = dict[str, Any]
_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}


def read_xml(data: bytes, tag: str, check_header: Callable[[Data], object]) -> Data:
    """A map, tileset or template. `check_header` may refuse it by its first element, before the rest is parsed."""
    try:
        events = iterparse(io.BytesIO(data), ("start",))
        _, root = next(events)
        if root.tag != tag:
            raise MalformedError(f"it holds a <{root.tag[:40]}>, not a Tiled {tag}")
        check_header(root.attrib)
        for _ in events:
            pass
        return {"map": _map, "tileset": _tileset, "template": _template}[tag](root)
    except MalformedError:
        raise
    except (ParseError, LookupError, ValueError) as error:  # the last two for an encoding that XML readers lack
        raise MalformedError(f"its XML is damaged or cut short ({error})") from None
    except RecursionError:
        raise MalformedError("its groups are nested too deeply") from None


def _map(root: Element) -> Data:
    return {**root.attrib, "tilesets": [_tileset(each) for each in root.findall("tileset")], "layers": _layers(root)}


def _template(root: Element) -> Data:
    parts = {"tileset": _tileset, "object": _object}
    return {each.tag: parts[each.tag](each) for each in root if each.tag in parts}


def _tileset(element: Element) -> Data:
    offset = {each.tag: each.attrib for each in element.findall("tileoffset")}
    return {**element.attrib, **offset, "tiles": [_tile(each) for each in element.findall("tile")]}


def _tile(element: Element) -> Data:
    size = {f"image{side}": image.get(side, 0) for image in element.findall("image") for side in ("width", "height")}
    return {**element.attrib, **size}


def _layers(parent: Element) -> list[Data]:
    return [_layer(each) for each in parent if each.tag in _LAYER_TYPES]


def _layer(element: Element) -> Data:
    layer: Data = {**element.attrib, "type": _LAYER_TYPES[element.tag]}
    layer["layers"] = _layers(element)
    layer["objects"] = [_object(each) for each in element.findall("object")]
    for data in element.findall("data"):
        encoding = data.get("encoding")
        layer |= data.attrib
        layer["data"] = _cells(data, encoding)
        if chunks := data.findall("chunk"):
            layer["chunks"] = [{**chunk.attrib, "data": _cells(chunk, encoding)} for chunk in chunks]
    return layer


def _cells(element: Element, encoding: str | None) -> str | list[str]:
    if encoding is None:
        return [tile.get("gid", "0") for tile in element.findall("tile")]
    text = (element.text or "").strip()
    return text.split(",") if encoding == "csv" and text else text


def _object(element: Element) -> Data:
    found: Data = dict(element.attrib)
    for shape in element:
        if shape.tag in ("polyline", "polygon"):
            pairs = (pair.partition(",") for pair in shape.get("points", "").split())
            found[shape.tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif shape.tag == "ellipse":
            found["ellipse"] = True
    return found
