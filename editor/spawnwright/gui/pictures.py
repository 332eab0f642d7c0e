"""The one picture of an archetype or a tower. For the window's thread only."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QImageReader, QPainter, QPixmap

from spawnwright.engine.pictures import MOST_BYTES, MOST_PIXELS, icon_codes, image_path, names_a_file
from spawnwright.gui import theme
from spawnwright.model.archetype import Archetype
from spawnwright.model.siege.towers import Tower

Pictured = Archetype | Tower

_PLAIN_TOWER = "chess-rook"
_LIST_PIXELS = 64
_KEPT_PIXELS = QSize(256, 256)
_folder: Path | None = None


@dataclass(frozen=True)
class ImageFile:
    path: Path
    modified: int


Emblem = str | ImageFile
"""The name of an icon, or an image that can be read. It can be the key of a cache."""


def look_in(folder: Path | None) -> None:
    """Say where the open project is, since its image files are relative to that."""
    global _folder
    _folder = folder


@lru_cache(maxsize=1024)
def _image(file: ImageFile) -> QImage:
    reader = QImageReader(str(file.path))
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        return QImage()
    if size.width() > _KEPT_PIXELS.width() or size.height() > _KEPT_PIXELS.height() or reader.format() == b"svg":
        reader.setScaledSize(size.scaled(_KEPT_PIXELS, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
    return reader.read()


def emblem_named(icon: str) -> Emblem | None:
    """None if there is nothing to show; Problems says why."""
    if not names_a_file(icon):
        return icon if icon and icon in icon_codes() else None
    path = image_path(icon, _folder)
    try:
        if path is None or not path.is_file() or path.stat().st_size > MOST_BYTES:
            return None
        file = ImageFile(path, path.stat().st_mtime_ns)
    except OSError:
        return None
    return None if _image(file).isNull() else file


def emblem_of(record: Pictured) -> Emblem | None:
    return emblem_named(record.icon) or (_PLAIN_TOWER if isinstance(record, Tower) else None)


def has_emblem(record: Pictured) -> bool:
    return emblem_of(record) is not None


def draw_emblem(painter: QPainter, emblem: Emblem, box: QRectF, ink: QColor) -> None:
    """An icon in `ink`, or an image in its own colours, fitted into a square that is measured in pixels."""
    painter.save()
    if isinstance(emblem, str):
        painter.setFont(theme.icon_font(max(1, round(box.height()))))
        painter.setPen(ink)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, theme.icon_letter(emblem))
    else:
        image = _image(emblem)
        room = (box.size() * painter.device().devicePixelRatioF()).toSize()
        # Pixel art stays crisp when it is enlarged.
        enlarged = max(image.width(), image.height()) <= room.width()
        mode = Qt.TransformationMode.FastTransformation if enlarged else Qt.TransformationMode.SmoothTransformation
        fitted = image.scaled(room, Qt.AspectRatioMode.KeepAspectRatio, mode)
        fitted.setDevicePixelRatio(painter.device().devicePixelRatioF())
        target = QRectF(box.topLeft(), fitted.deviceIndependentSize())
        target.moveCenter(box.center())
        painter.drawImage(target.topLeft(), fitted)
    painter.restore()


def paint_emblem(painter: QPainter, record: Pictured, box: QRectF, ink: QColor) -> None:
    """The record's icon or image with nothing behind it, for what has the record's colour already."""
    if emblem := emblem_of(record):
        draw_emblem(painter, emblem, box, ink)


@lru_cache(maxsize=1024)
def badge(emblem: Emblem, css: str) -> QIcon:
    """An emblem on a tile of a colour."""
    pixmap = QPixmap(_LIST_PIXELS, _LIST_PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    whole = QRectF(pixmap.rect())
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.solid(css) if isinstance(emblem, str) else theme.faded(theme.solid(css), 0.3))
        painter.drawRoundedRect(whole, 14, 14)
        box = whole.adjusted(5, 5, -5, -5) if isinstance(emblem, str) else whole
        draw_emblem(painter, emblem, box, theme.ink_on(theme.solid(css)))
    made = QIcon(pixmap)
    made.addPixmap(pixmap, QIcon.Mode.Selected)
    return made


def picture(record: Pictured) -> QIcon:
    """For lists, tables and menus. Without an icon or image, it is the record's colour alone."""
    emblem = emblem_of(record)
    return badge(emblem, record.shown_colour) if emblem else theme.swatch(record.shown_colour)
