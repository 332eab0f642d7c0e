"""The window's resident size."""

from spawnwright.edits.roster.archetypes import set_field
from spawnwright.gui.shell.pages import PAGES
from tests.benchmarks.measures import measure, resident_mb
from tests.benchmarks.screen import Stopwatch, app, document, print_rows_and_close, rest, window

EDITS_PER_PAINT = 10


def work(edits, previews):
    window.pages.open("Archetypes")
    for edit in range(edits):
        weight = 1 + edit % 9
        document.edit("Edit", lambda project, to=weight: set_field(project, ["cellar_rat"], ("spawn_weight",), to))
        if edit % EDITS_PER_PAINT == 0:
            app.processEvents()
    page = window.pages.open("Board")
    for seed in range(previews):
        page.replay(seed)
        Stopwatch().ms_until(lambda: page.transport.playing)
        page.transport.set_playing(False)
    rest()


@measure(rounds=1)
def every_page():
    for page in PAGES:
        window.pages.open(page)
        rest()
    document.select_night(4)
    work(2000, 10)  # fills the undo history
    yield "Memory on the starter, every page used", resident_mb(), "MB"


@measure(rounds=1)
def growth():
    before = resident_mb()
    work(2000, 30)
    yield "Growth over 2,000 more edits and 30 previews", resident_mb() - before, "MB"


if __name__ == "__main__":
    print_rows_and_close()
