"""The one set of shades, spacings and type sizes, and the palette and style sheet that are made from it."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtGui import QColor, QPalette

from spawnwright.storage.bundled import RESOURCES

FOLDER = RESOURCES / "look"

# In pixels.
GAP = 6
MARGIN = 8
CORNER = 5

# Times the system's type size.
SMALL = 0.85
HEADING = 1.08
TITLE = 1.6


@dataclass(frozen=True)
class Shades:
    frame: str
    """Behind the menus, the page list and the status bar."""
    panel: str
    """Behind a page."""
    paper: str
    """Behind tables, plots and fields."""
    stripe: str
    raised: str
    """Buttons, menus and tooltips."""
    hover: str
    rule: str
    outline: str
    ink: str
    faint: str
    disabled: str
    accent: str
    """Lines that mark the focus, or what is chosen."""
    fill: str
    """The accent under white text."""
    selection: str
    link: str


LIGHT = Shades(
    frame="#e2e4ef",
    panel="#f0f1f7",
    paper="#ffffff",
    stripe="#f8f8fc",
    raised="#fcfcfe",
    hover="#e4e5f4",
    rule="#d3d6e4",
    outline="#b4b9ce",
    ink="#1e2133",
    faint="#5d637c",
    disabled="#a0a5b8",
    accent="#5b54d9",
    fill="#5b54d9",
    selection="#dddbfb",
    link="#4a43c4",
)
DARK = Shades(
    frame="#12131c",
    panel="#222534",
    paper="#181a26",
    stripe="#1c1e2c",
    raised="#30344a",
    hover="#3a3f58",
    rule="#383c53",
    outline="#50566f",
    ink="#e6e8f4",
    faint="#9ea4be",
    disabled="#62677f",
    accent="#948eff",
    fill="#635be0",
    selection="#3a3877",
    link="#b0abff",
)


def palette(shades: Shades) -> QPalette:
    role = QPalette.ColorRole
    roles = {
        role.WindowText: shades.ink,
        role.Base: shades.paper,
        role.AlternateBase: shades.stripe,
        role.Text: shades.ink,
        role.ButtonText: shades.ink,
        role.Highlight: shades.selection,
        role.HighlightedText: shades.ink,
        role.Accent: shades.accent,
        role.Link: shades.link,
        role.PlaceholderText: shades.faint,
        role.ToolTipBase: shades.raised,
        role.ToolTipText: shades.ink,
        role.Mid: shades.rule,
    }
    made = QPalette(QColor(shades.raised), QColor(shades.panel))
    for each, css in roles.items():
        made.setColor(each, QColor(css))
    for each in (role.Text, role.WindowText, role.ButtonText):
        made.setColor(QPalette.ColorGroup.Disabled, each, QColor(shades.disabled))
    return made


def style_sheet(shades: Shades) -> str:
    template = Template((FOLDER / "window.qss").read_text(encoding="utf-8"))
    return template.substitute(asdict(shades), gap=f"{GAP}px", margin=f"{MARGIN}px", corner=f"{CORNER}px")
