"""Colours and icons, light and dark."""

from functools import cache, lru_cache
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from spawnwright.engine.pictures import icon_codes, icon_font_file

Scheme = Literal["system", "light", "dark"]
Role = QPalette.ColorRole

# Okabe and Ito's colours, which stay apart under colour blindness and read on both backgrounds.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY = (
    "#2b87d1",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#cc79a7",
    "#56b4e9",
    "#828b99",
)
SERIES = (BLUE, ORANGE, GREEN, PURPLE, RED, SKY, GREY)

_ICON_PIXELS = 48
_COLOURS = {
    Role.Window: ("#f1f2f5", "#25282f"),
    Role.WindowText: ("#1f2329", "#e3e6eb"),
    Role.Base: ("#ffffff", "#1b1d22"),
    Role.AlternateBase: ("#f6f7f9", "#212329"),
    Role.Text: ("#1f2329", "#e3e6eb"),
    Role.Button: ("#f7f8fa", "#343842"),
    Role.ButtonText: ("#1f2329", "#e3e6eb"),
    Role.Highlight: ("#cfe3fa", "#2c4d74"),
    Role.HighlightedText: ("#10151c", "#ffffff"),
    Role.Accent: (BLUE, BLUE),
    Role.Link: ("#1565b8", "#7ab8f5"),
    Role.PlaceholderText: ("#6d7582", "#939baa"),
    Role.ToolTipBase: ("#ffffff", "#343842"),
    Role.ToolTipText: ("#1f2329", "#e3e6eb"),
    Role.Mid: ("#d3d7de", "#424754"),
}


def apply_theme(scheme: Scheme) -> None:
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = system_is_dark if scheme == "system" else scheme == "dark"
    palette = QPalette(QColor(_COLOURS[Role.Button][dark]), QColor(_COLOURS[Role.Window][dark]))
    for role, colours in _COLOURS.items():
        palette.setColor(role, QColor(colours[dark]))
    for role in (Role.Text, Role.WindowText, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(("#a3a9b3", "#6b7280")[dark]))
    QApplication.setPalette(palette)
    # Fusion outlines these with a darker shade of the window's colour, which vanishes in the dark.
    for kind, outline in (("QCheckBox", "#b4bccb"), ("QLineEdit", "#6a7180")):
        outlined = QPalette(palette)
        outlined.setColor(Role.Window, QColor(outline if dark else _COLOURS[Role.Window][0]))
        QApplication.setPalette(outlined, kind)  # type: ignore[call-overload,arg-type,unused-ignore]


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
