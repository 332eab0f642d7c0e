"""Which tiles of a layer are painted, in each of Tiled's encodings."""

import base64
import zlib

import numpy as np
import zstandard
from numpy.typing import NDArray

from spawnwright.model.errors import MalformedError
from spawnwright.model.record import Tile
from spawnwright.model.text import counted
from spawnwright.storage.tiled.document import TILE_BITS, Chunk, Layer

_LARGEST_CHUNK = 512 * 512
_GID = np.dtype("<u4")
_ZLIB_OR_GZIP = zlib.MAX_WBITS + 32


def painted_tiles(layer: Layer, chunk: Chunk) -> dict[Tile, int]:
    """Each with its number in the map's tilesets. A finite layer is its own one chunk."""
    count = chunk.width * chunk.height
    if count > _LARGEST_CHUNK:
        raise MalformedError(f"holds {chunk.width:,}×{chunk.height:,} tiles in one piece, which is too many")
    gids = _gids(layer, chunk.data, count)
    if len(gids) != count:
        held = "more" if len(gids) > count else f"{len(gids):,}"
        raise MalformedError(f"should hold {counted(count, 'tile')} ({chunk.width}×{chunk.height}), but holds {held}")
    numbers = gids.reshape(chunk.height, chunk.width) & TILE_BITS
    rows, columns = np.nonzero(numbers)
    tiles = ((chunk.x + x, chunk.y + y) for x, y in zip(columns.tolist(), rows.tolist(), strict=True))
    return dict(zip(tiles, numbers[rows, columns].tolist(), strict=True))


def _gids(layer: Layer, data: object, count: int) -> NDArray[np.int64]:
    if layer.encoding not in ("csv", "base64"):
        raise MalformedError(f"has the encoding '{layer.encoding[:40]}', which Tiled does not write")
    if isinstance(data, list):
        try:
            return np.array([int(gid) for gid in data], np.int64)
        except (ValueError, TypeError, OverflowError):
            raise MalformedError("holds something other than a tile's number") from None
    if not data or not isinstance(data, str):
        return np.empty(0, np.int64)
    try:
        # One tile too many shows that there are too many, without unpacking them all.
        unpacked = _unpacked(base64.b64decode(data), layer.compression, (count + 1) * _GID.itemsize)
        return np.frombuffer(unpacked, _GID).astype(np.int64)
    except MalformedError:
        raise
    except (ValueError, zlib.error, zstandard.ZstdError):
        raise MalformedError(f"has damaged {layer.compression or 'base64'} data") from None


def _unpacked(packed: bytes, compression: str, most: int) -> bytes:
    if not compression:
        return packed
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, most)
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    raise MalformedError(f"has the compression '{compression[:40]}', which Tiled does not write")
