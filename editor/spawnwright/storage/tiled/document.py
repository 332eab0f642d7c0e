"""The parts of Tiled's JSON format that bear on a board. Everything else in a file is passed over."""

from typing import Annotated, Any, Self

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, field_validator

from spawnwright.model import limits
from spawnwright.model.errors import validated

Pixels = Annotated[float, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Position = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Size = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Gid = Annotated[int, Field(ge=-(2**31), lt=2**32)]
# Tiled 1.9 alone calls an object's type its class.
Type = Annotated[str, Field(validation_alias=AliasChoices("class", "type"))]

TILE_BITS = 0x0FFFFFFF
"""The four bits above these say how a tile is flipped."""


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def from_data(cls, data: Any) -> Self:
        return validated(cls, data)


class Corner(Part):
    x: Pixels = 0
    y: Pixels = 0


class TilesetTile(Part):
    id: int
    type: Type = ""
    imagewidth: Pixels = 0
    imageheight: Pixels = 0


class Tileset(Part):
    firstgid: int = 1
    source: str = ""
    tilewidth: Pixels = 0
    tileheight: Pixels = 0
    objectalignment: str = "unspecified"
    tileoffset: Corner = Corner()
    tiles: list[TilesetTile] = []

    @field_validator("tiles", mode="before")
    @classmethod
    def _listed(cls, tiles: Any) -> Any:
        """Before Tiled 1.2 they were keyed by id."""
        if isinstance(tiles, dict):
            return [tile | {"id": key} for key, tile in tiles.items() if isinstance(tile, dict)]
        return tiles


class Object(Part):
    id: int = 0
    name: str = ""
    type: Type = ""
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: Gid = 0
    template: str = ""
    ellipse: bool = False
    polyline: list[Corner] | None = None
    polygon: list[Corner] | None = None


class Template(Part):
    tileset: Tileset | None = None
    object: Object


class Chunk(Part):
    x: Position = 0
    y: Position = 0
    width: Size = 0
    height: Size = 0
    data: Any = None


class Layer(Chunk):
    type: str
    name: str = ""
    class_name: Annotated[str, Field(validation_alias="class")] = ""
    offsetx: Pixels = 0
    offsety: Pixels = 0
    encoding: str = "csv"
    compression: str = ""
    chunks: list[Chunk] | None = None
    objects: list[Object] = []
    layers: list["Layer"] = []


class Header(Part):
    orientation: str = "orthogonal"
    infinite: bool = False
    width: Size
    height: Size
    tilewidth: Annotated[Pixels, Field(ge=1)]
    tileheight: Annotated[Pixels, Field(ge=1)]


class Document(Header):
    tilesets: list[Tileset] = []
    layers: list[Layer]
