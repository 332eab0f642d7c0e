"""Colours and icons, light and dark."""

from functools import cache, lru_cache
from typing import Literal

from PySide6.QtCore import QDir, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from spawnwright.engine.pictures import icon_codes, icon_font_file
from spawnwright.gui import look

Scheme = Literal["system", "light", "dark"]
Role = QPalette.ColorRole

# Okabe and Ito's colours, which stay apart under colour blindness and read on both backgrounds.
BLUE = "#2b87d1"
ORANGE = "#e69f00"
GREEN = "#009e73"
RED = "#d55e00"
PURPLE = "#cc79a7"
SKY = "#56b4e9"
GREY = "#828aa3"
SERIES = (BLUE, ORANGE, GREEN, PURPLE, RED, SKY, GREY)
ACCENT = "#7770ee"
"""The accent for icons, which keep one tint on both backgrounds."""

_ICON_PIXELS = 48


def apply_palette(scheme: Scheme) -> None:
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = system_is_dark if scheme == "system" else scheme == "dark"
    # Or under a style sheet a label would keep the palette and font it had when it was first shown.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    QApplication.setPalette(look.palette(look.DARK if dark else look.LIGHT))


def apply_theme(scheme: Scheme) -> None:
    """The palette and the style sheet. Widgets are quicker to build before there is a sheet."""
    apply_palette(scheme)
    sheet = look.style_sheet(shades())
    app = QApplication.instance()
    if isinstance(app, QApplication) and app.styleSheet() != sheet:  # setting it restyles every widget
        QDir.setSearchPaths("look", [str(look.FOLDER)])
        app.setStyleSheet("")  # put straight over another, a sheet restyles each widget once for every ancestor
        app.setStyleSheet(sheet)


def is_dark() -> bool:
    return paper().lightness() < 128


def shades() -> look.Shades:
    return look.DARK if is_dark() else look.LIGHT


def sized(font: QFont, scale: float, *, bold: bool = False) -> QFont:
    """`font` at one of the type sizes of `look`."""
    made = QFont(font)
    made.setPointSizeF(font.pointSizeF() * scale)
    made.setBold(bold)
    return made


def stroke(width: float) -> float:
    """The width for a cosmetic pen, which counts device pixels."""
    return width * QApplication.primaryScreen().devicePixelRatio()


def ink() -> QColor:
    return QApplication.palette().color(Role.Text)


def faint() -> QColor:
    return QApplication.palette().color(Role.PlaceholderText)


def paper() -> QColor:
    return QApplication.palette().color(Role.Base)


def rule() -> QColor:
    return QApplication.palette().color(Role.Mid)


def accent() -> QColor:
    """For the focus, the selection and where a drop will land; never for data."""
    return QApplication.palette().color(Role.Accent)


def colour(css: str) -> QColor:
    """A project's colour. Its alpha comes last, as in CSS; Qt's comes first."""
    return QColor(f"#{css[7:]}{css[1:7]}" if len(css) == 9 else css)


def solid(css: str) -> QColor:
    return QColor(css[:7])


def faded(base: QColor | str, opacity: float) -> QColor:
    lighter = QColor(base)
    lighter.setAlphaF(opacity)
    return lighter


def ink_on(background: QColor) -> QColor:
    brightness = 0.299 * background.red() + 0.587 * background.green() + 0.114 * background.blue()
    return QColor("#14171c" if brightness > 135 else "#ffffff")


@cache
def _icon_families() -> list[str]:
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(icon_font_file(".ttf"))))


def icon_font(pixels: int) -> QFont:
    font = QFont(_icon_families())
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setPixelSize(pixels)
    return font


def icon_letter(name: str) -> str:
    """The character that `icon_font` draws as this icon."""
    return chr(int(icon_codes()[name], 16))


@lru_cache(maxsize=1024)
def icon(name: str, tint: str = GREY) -> QIcon:
    font = icon_font(_ICON_PIXELS)
    made = QIcon()
    for mode, opacity in ((QIcon.Mode.Normal, 1.0), (QIcon.Mode.Selected, 1.0), (QIcon.Mode.Disabled, 0.35)):
        pixmap = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setFont(font)
            painter.setPen(faded(tint, opacity))
            painter.drawText(pixmap.rect(), Qt.AlignmentFlag.AlignCenter, icon_letter(name))
        made.addPixmap(pixmap, mode)
    return made


def whitened(original: QIcon) -> QIcon:
    """For use on the accent. Disabled, it stays as it was."""
    if original.isNull():
        return original
    pixmap = original.pixmap(_ICON_PIXELS)
    with QPainter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), Qt.GlobalColor.white)
    made = QIcon(pixmap)
    made.addPixmap(original.pixmap(_ICON_PIXELS, QIcon.Mode.Disabled), QIcon.Mode.Disabled)
    return made


@lru_cache(maxsize=1024)
def swatch(css: str) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(solid(css).darker(150))
        painter.setBrush(solid(css))
        painter.drawRoundedRect(4, 4, 24, 24, 6, 6)
    made = QIcon(pixmap)
    made.addPixmap(pixmap, QIcon.Mode.Selected)
    return made


def link() -> QColor:
    return QApplication.palette().color(Role.Link)
