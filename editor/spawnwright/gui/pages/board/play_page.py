"""Play it yourself: build, start the night, watch it, and go on. The project is only read."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QToolTip, QWidget

from spawnwright.analysis.siege.building_site import gold_text
from spawnwright.analysis.siege.own_run import OwnRun, Position, last_night_of, position_of
from spawnwright.edits.siege.players import add_player
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.engine.siege.prepare.timing import ticks
from spawnwright.engine.siege.recording import Recording
from spawnwright.gui.pages.board.actors import Actors
from spawnwright.gui.pages.board.board_view import BoardView
from spawnwright.gui.pages.board.branches import ask_branch, branches_of, choice_text
from spawnwright.gui.pages.board.overlays import Overlays
from spawnwright.gui.pages.board.play_panel import PlayPanel
from spawnwright.gui.pages.board.scoreboard import Scoreboard
from spawnwright.gui.pages.board.strokes import Pointer, tiles_between
from spawnwright.gui.pages.board.tower_looks import shown
from spawnwright.gui.pages.board.transport import Transport
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import action, hint, tooltip
from spawnwright.gui.widgets.dialogs import ask
from spawnwright.gui.widgets.layouts import boxed, column, row, split
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.rules import Build
from spawnwright.model.siege.towers import Tower

_ADVICE = "Choose from the shop, and click a tile. Right-click takes back what you did there since the last night."


def _work_out(project: Project, run: OwnRun, watching: bool, progress: Progress) -> tuple[Position, Recording | None]:
    position = position_of(project, run, progress)
    if watching and position.fought == run.fought:
        return position, last_night_of(position, progress)
    return position, None


class PlayPage(Panel):
    left = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.position: Position | None = None
        """None while it is being worked out, or cannot be."""
        self._run = OwnRun()
        """As the designer left it. An edit of the project may allow less of it, and undoing that brings it back."""
        self._level = self.project.level.id
        self._runs_elsewhere: dict[str, OwnRun] = {}
        """By level."""
        self._watching = False
        self._autoplay = False
        self._actors: Actors | None = None
        self._dragged_to: Tile | None = None
        self._seen = Seen()
        self._question = bench.worker.question(self._take_position, self._fail, plays=True)

        self.panel = PlayPanel(self.document)
        self.view = BoardView()
        self.scoreboard = Scoreboard(self.document)
        self._overlays = Overlays()
        self._advice = hint(_ADVICE)
        self._advice.setFixedHeight(2 * self.fontMetrics().lineSpacing())  # so that the board never jumps
        centre = QWidget()
        self.transport = Transport(centre)
        below = row(self.transport, *self.view.zoom_tools(centre), grow=self.transport)
        centre.setLayout(column(self._advice, self.view, below, grow=self.view))
        upper = column(self.scoreboard, self.panel.nights)
        right = boxed(column(upper, self._overlays, grow=upper))
        self.setLayout(row(split("play", (self.panel, 270), (centre, 720), (right, 250), grow=(1,)), margin=4))

        self.panel.go.clicked.connect(self._go)
        self.panel.back.clicked.connect(self._take_night_back)
        action(self, "Start the night, or go on", self.panel.go.click, "Ctrl+Return", local=True)
        self.panel.again.clicked.connect(self._start_over)
        self.panel.save.clicked.connect(self._save)
        self.panel.leave.clicked.connect(self.left)
        self.panel.shop.picked.connect(self._show_cursor)
        self._overlays.changed.connect(self._show)
        self.transport.moved.connect(self._show_moment)
        self.view.pushed.connect(self._press)
        self.view.pulled.connect(self._drag)
        self.view.pointed.connect(self._show_cursor)
        self.view.space_tapped.connect(self.transport.toggle)
        self.document.opened.connect(self.view.fit)
        self.document.opened.connect(self._forget)

    def _forget(self) -> None:
        self._question.cancel()
        self._run = OwnRun()
        self._level = self.project.level.id
        self._runs_elsewhere = {}
        self._watching = False
        self._seen.forget()
        self._fail("")

    def _follow_level(self) -> None:
        """Each level has a run of its own."""
        self._runs_elsewhere[self._level] = self._run
        self._level = self.project.level.id
        self._run = self._runs_elsewhere.pop(self._level, OwnRun())
        self._watching = False
        self._fail("")

    def refresh(self) -> None:
        if self.project.level.id != self._level:
            self._follow_level()
        if self._seen.differs(self.project):
            self._go_to(self._run, watching=self._watching)

    def _go_to(self, run: OwnRun, *, watching: bool = False) -> None:
        self._run = run
        self._watching = watching
        self.position = None
        self.panel.wait()
        self._question.ask(partial(_work_out, self.project, run, watching))

    def _take_position(self, answer: tuple[Position, Recording | None]) -> None:
        self.position, recording = answer
        self._actors = Actors(recording) if recording else None
        self.view.notice = ""
        self.view.followed = None
        self._show()
        if recording:
            self.transport.set_span(-ticks(recording.project.siege.cue_time), recording.last_tick)
        if recording and self._autoplay:
            self.transport.rewind()
            self.transport.set_playing(self.isVisible())
        self._autoplay = False

    def _fail(self, message: str) -> None:
        self.position = None
        self._actors = None
        self._autoplay = False
        self.view.notice = message
        self._show()

    def _go(self) -> None:
        """Start the night, or leave one that has been watched for the building after it."""
        if self.position is None:
            return
        run = self.position.run
        self.document.refused.emit("")
        if self._actors:
            self._run = run
            self._watching = False
            self._actors = None
            self._show()
        else:
            self._autoplay = True
            self._go_to(OwnRun(run.builds, run.fought + 1), watching=True)
        self.view.setFocus()

    def _take_night_back(self) -> None:
        run = self.position.run if self.position else self._run
        self._go_to(run.before(max(1, run.fought)))

    def _start_over(self) -> None:
        loss = "Your run will be lost, unless you have saved it as a player."
        if not self._run.fought or ask(self, "Start over?", loss, ["Start over", "Cancel"]) == "Start over":
            self._go_to(OwnRun())

    def _save(self) -> None:
        if self.position is None:
            return
        run = self.position.run
        if self.document.edit("Save what you did as a player", partial(add_player, like=run.player)):
            self.document.select_night(run.fought - 1)
            self.document.select_player(len(self.project.players) - 1)
            self.bench.status_message.emit(f"Saved as the player '{self.project.players[-1].id}'.")
            self.left.emit()

    @property
    def _building(self) -> Position | None:
        """The position, while pieces can be placed in it."""
        return self.position if self.position and not self.position.over and not self._actors else None

    def _entry_at(self, tile: Tile | None) -> Build | None:
        position = self._building
        if position and tile and position.project.map.holds(tile):
            return self.panel.offer.at(tile, position.fought + 1)
        return None

    def _branches_at(self, tile: Tile) -> list[Tower]:
        """What a click would choose among; empty if there is no choice."""
        position = self._building
        if position is None or self.panel.offer.action != "upgrade":
            return []
        branches = branches_of(position.project, position.site.board.towers.get(tile))
        return branches if len(branches) > 1 else []

    def _upgrade(self, tile: Tile, branch: Tower) -> None:
        if entry := self._entry_at(tile):
            self._carry_out([entry.changed(tower=branch.id)])

    def _press(self, at: Pointer, erasing: bool) -> None:
        self._dragged_to = None
        if self._actors:
            self.view.followed = self._actors.enemy_at(at.x, at.y, self.transport.moment)
            self._show_moment()
        elif self._building and erasing:
            self._do_instead([entry for entry in self._building.tonight if entry.tile != at.tile])
        elif self._building and (branches := self._branches_at(at.tile)):
            upgrade = partial(self._upgrade, at.tile)
            ask_branch(self.view, self._building.project, at.tile, branches, upgrade, self._building.site.affords)
        elif self._building:
            self._build([at.tile])
            if self.panel.offer.action in ("wall", "pit"):
                self._dragged_to = at.tile

    def _drag(self, to: Pointer) -> None:
        if self._dragged_to and self._dragged_to != to.tile:
            self._build(list(tiles_between(self._dragged_to, to.tile)))
            self._dragged_to = to.tile

    def _build(self, tiles: Sequence[Tile]) -> None:
        self._carry_out([entry for entry in map(self._entry_at, tiles) if entry])

    def _carry_out(self, entries: Sequence[Build]) -> None:
        for entry in entries:
            try:
                if self.position:
                    self.position.site.carry_out(entry)
                    self._keep(self.position)
            except MalformedError as error:
                self.document.refused.emit(str(error))
                QToolTip.showText(self.view.mapToGlobal(self.view.point_of(entry.tile)), tooltip(str(error)))
        self._show()

    def _do_instead(self, entries: Sequence[Build]) -> None:
        if self.position is None or entries == self.position.tonight:
            return
        try:
            self.position.do_instead(entries)
            self._keep(self.position)
        except MalformedError as error:
            self.document.refused.emit(f"What you did afterwards depends on it. {error}")
        self._show()

    def _keep(self, position: Position) -> None:
        self._run = position.run
        self._watching = False
        position.setback = ""
        self.document.refused.emit("")

    def event(self, event: QEvent) -> bool:
        """Here the undo key takes back a piece, so that it cannot change the project unseen."""
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo):
            if event.type() == QEvent.Type.KeyPress and self._building:
                self._do_instead(self._building.tonight[:-1])
            event.accept()
            return True
        return super().event(event)

    def _show(self) -> None:
        position = self.position
        if self._actors:
            recording = self._actors.recording
            scene = self._overlays.scene(recording.project, recording.number, recording.board, self._actors)
        elif position:
            number = min(position.fought + 1, position.project.night_count)
            scene = self._overlays.scene(position.project, number, position.site.board, None)
        else:
            scene = self._overlays.scene(self.project, None, Board.of(self.project.map), None)
        self.view.show_scene(scene)
        self.transport.setEnabled(self._actors is not None)
        self.scoreboard.setVisible(self._actors is not None)
        if not self._actors:
            self.transport.set_playing(False)
            self.transport.set_span(0, 0)
        self.panel.show_position(position, watching=self._actors is not None, fought=self._run.fought)
        if position:
            self.view.notice = self.panel.ending if position.over and not self._actors else ""
        self._show_moment()
        self._show_cursor()

    def _show_moment(self) -> None:
        recording = self._actors.recording if self._actors else None
        self.view.moment = self.transport.moment
        self.view.update()
        self.scoreboard.show_moment(recording, self.transport.tick, self.view.followed)
        if recording and self.position:
            self.panel.show_moment(self.position, recording, self.transport.tick)

    def _show_cursor(self) -> None:
        """What a click would do, and the range of the tower that stands there or would."""
        tile = self.view.cursor_tile
        scene = self.view.scene
        tower = scene.board.towers.get(tile) if scene and tile else None
        advice = _ADVICE if self._building else ""
        if self._building and (entry := self._entry_at(tile)):
            site = self._building.site
            obstacle = site.obstacle(entry)
            if branches := self._branches_at(entry.tile):
                advice = f"{choice_text(branches)} You have {gold_text(site.gold)}."
            elif obstacle is None:
                advice = f"{site.wording(entry)}. You have {gold_text(site.gold)}."
                tower = site.tower_after(entry)
            elif any(done.tile == tile for done in self._building.tonight):
                advice = "Right-click takes this back at no cost, until the night starts."
            else:
                advice = obstacle
        self.view.reach = shown(scene.project, tower) if scene and tower else None
        self._advice.setText(advice)
        self.view.update()
