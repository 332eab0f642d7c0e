"""Beside the board while the designer plays: how things stand, the shop, and the way on."""

from PySide6.QtWidgets import QWidget

from spawnwright.analysis.siege.building_site import gold_text
from spawnwright.analysis.siege.own_run import Position
from spawnwright.engine.siege.recording import Recording
from spawnwright.gui.document import Document
from spawnwright.gui.grids.grid import Grid
from spawnwright.gui.keys import key_name
from spawnwright.gui.pages.board.play_tables import Offer, coming_rows, fought_rows, offers_of, shop_row
from spawnwright.gui.widgets.controls import Line, button, heading, label, primary
from spawnwright.gui.widgets.layouts import boxed, column, row
from spawnwright.model.errors import DesignError
from spawnwright.model.text import counted

_MOST_UNSEARCHED = 14
"""How many rows the shop may have before it gains a search."""


def _ending(position: Position) -> str:
    nights = position.project.night_count
    if position.lost:
        return f"Lost on night {position.fought} of {nights}."
    return f"Won: {counted(nights, 'night')}, with {counted(position.hearts, 'heart')} left."


class PlayPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._offers = offers_of(document.project)
        self._position: Position | None = None
        self.ending = ""
        self.search = Line("Find a tower")
        self.search.setAccessibleName("Find a tower")
        self.search.textChanged.connect(self._search)
        self.search.hide()
        self.title = heading(wrap=True)
        self.purse = heading(wrap=True)
        self.news = label(wrap=True)
        self.shop = Grid(document, "Shop", ("Shop", ">Gold"))
        self.coming = Grid(document, "Coming tonight", ("Coming tonight", ">Count"), "Nothing.")
        self.fought = Grid(
            document, "Nights fought", (">Night", "Result", ">♥ lost", ">Spent"), "No night fought yet.", 1
        )
        self.nights = boxed(column(self.coming, self.fought))
        """For the other side of the board."""
        tip = f"Start the night, or go on from one ({key_name('Ctrl+Return')})."
        self.go = primary(button("Start the night", lambda: None, tip, "play"))
        self.back = button("Take a night back", lambda: None, "Return to just before you started the last night.")
        self.again = button("Start over", lambda: None, "Forget this run, and return to night 1.")
        self.save = button(
            "Save what you did as a player",
            lambda: None,
            "Add a simulated player who builds what you built, night by night.",
        )
        self.leave = button("Back to the design", lambda: None, "The run is kept until the project is closed.")
        parts = (self.title, self.purse, self.search, self.shop, self.news, self.go, row(self.back, self.again))
        self.setLayout(column(*parts, self.save, self.leave, grow=self.shop, margin=4))

    @property
    def offer(self) -> Offer:
        return self._offers[min(self.shop.row or 0, len(self._offers) - 1)]

    def wait(self) -> None:
        self.news.setText("Playing…")

    def show_position(self, position: Position | None, *, watching: bool, fought: int) -> None:
        """`fought` is for a run that has no position, from which a night can still be taken back."""
        building = position is not None and not position.over and not watching
        self.go.setEnabled(building or watching)
        self.back.setEnabled((position.fought if position else fought) > 0)
        self.save.setEnabled(position is not None and bool(position.site.builds))
        self.shop.setEnabled(building)
        self.search.setEnabled(building)
        self.nights.setVisible(not watching)
        self.coming.setVisible(building)
        self.fought.fill(fought_rows(position) if position else [])
        self.fought.scrollToBottom()
        if position is None:
            self.title.setText("Play it yourself")
            self.purse.clear()
            self.news.clear()
        elif not watching:
            self._show_day(position)

    def _fill_shop(self, position: Position) -> None:
        """In a long shop the towers come last, so that Upgrade and Sell are not buried."""
        offers = offers_of(position.project)
        is_long = len(offers) > _MOST_UNSEARCHED
        self.search.setVisible(is_long)
        if is_long:
            wanted = self.search.text().strip().casefold()
            found = [offer for offer in offers if offer.tower and wanted in f"{offer.name} {offer.tower.id}".casefold()]
            offers = [*(offer for offer in offers if not offer.tower), *found]
        self._offers = offers
        self.shop.fill([shop_row(position.site, offer) for offer in offers])

    def _pick_first_tower(self) -> None:
        self.shop.pick(next((row for row, offer in enumerate(self._offers) if offer.tower), 0))

    def _search(self) -> None:
        if self._position:
            self._fill_shop(self._position)
            self._pick_first_tower()

    def _show_day(self, position: Position) -> None:
        project = position.project
        number = position.fought + 1
        self.ending = _ending(position) if position.over else ""
        self.purse.setText(f"{gold_text(position.site.gold)}, {counted(position.hearts, 'heart')}")
        self.news.setText(position.setback and f"The project has changed. {position.setback}")
        self._position = position
        self._fill_shop(position)
        if self.shop.row is None:
            self._pick_first_tower()
        if position.over:
            self.title.setText(self.ending)
            self.go.setText("The run is over")
            return
        self.title.setText(f"Before night {number} of {project.night_count}")
        self.go.setText(f"Start night {number}")
        try:
            self.coming.fill(coming_rows(project, number))
        except DesignError as error:
            self.coming.fill([])
            self.news.setText(f"Night {number}: {error}")

    def show_moment(self, position: Position, recording: Recording, tick: int) -> None:
        """The outcome is told only when the night has been seen to its end."""
        number = recording.number
        ended = tick >= recording.last_tick
        self.title.setText(f"Night {number} of {position.project.night_count}")
        self.purse.setText(f"{gold_text(recording.gold(tick))}, {counted(recording.hearts(tick), 'heart')}")
        if not ended:
            self.news.clear()
            self.go.setText("Skip the rest of the night")
        elif position.over:
            self.news.setText(_ending(position))
            self.go.setText("See how it ended")
        else:
            self.news.setText(f"You won night {number}.")
            self.go.setText(f"Build for night {number + 1}")
