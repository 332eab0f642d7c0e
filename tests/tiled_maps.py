"""Small Tiled maps, 4×3 tiles of 10×20 pixels unless said."""

BEND = [1, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1]
BEND_AS_ROAD = ("==++", "+=++", "+===")


def tmx(body, **attributes):
    header = {"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 10, "tileheight": 20} | attributes
    written = " ".join(f'{name}="{value}"' for name, value in header.items())
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {written}>{body}</map>'


def layer(name, gids=BEND, attributes="", data=None):
    data = data or f'<data encoding="csv">\n{",".join(map(str, gids))}\n</data>'
    return f'<layer name="{name}" width="4" height="3" {attributes}>{data}</layer>'


def objects(body, attributes=""):
    return f'<objectgroup name="Things" {attributes}>{body}</objectgroup>'
