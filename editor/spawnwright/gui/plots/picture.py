"""A plot as a picture, for a file or the clipboard."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QGraphicsView

from spawnwright.gui.widgets.dialogs import choose_file, tell
from spawnwright.model.errors import FileError
from spawnwright.model.text import slug
from spawnwright.storage.kinds import Kind
from spawnwright.storage.replacing import write_over


def photograph(plot: QGraphicsView) -> QImage:
    """At twice its size, to stay sharp in a document."""
    size = plot.viewport().size()
    image = QImage(size * 2, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    with QPainter(image) as painter:
        plot.render(painter, QRectF(QPointF(), size))
    return image


def _encoded(plot: QGraphicsView, *, svg: bool) -> bytes:
    buffer = QBuffer()
    if svg:
        size = plot.viewport().size()
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setSize(size)
        drawing.setViewBox(QRect(QPoint(), size))
        drawing.setResolution(plot.logicalDpiX())
        with QPainter(drawing) as painter:
            plot.render(painter)
    else:
        QImageWriter(buffer, b"png").write(photograph(plot))
    return bytes(buffer.data().data())


def ask_to_save(plot: QGraphicsView) -> None:
    kinds = {"PNG picture": ".png", "SVG drawing": ".svg"}
    if path := choose_file(plot, "Save plot", Path.cwd() / slug(plot.accessibleName()), kinds, save=True):
        try:
            write_over(path, Kind.PICTURE, _encoded(plot, svg=path.suffix.lower() == ".svg"), force=True)
        except FileError as error:
            tell(plot, str(error))
