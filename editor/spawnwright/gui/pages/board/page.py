"""The Board page: the preview, and the workbench around it."""

import contextlib
from functools import partial

import numpy as np
from PySide6.QtWidgets import QToolTip, QWidget

from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.analysis.siege.leaks import Leak
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.engine.siege.prepare.setup import NO_PLAYER, players_of
from spawnwright.engine.siege.prepare.timing import ticks
from spawnwright.engine.siege.prepared import prepared
from spawnwright.engine.siege.recording import Recording, record_night
from spawnwright.engine.siege.runs import play
from spawnwright.gui.pages.board.actors import Actors
from spawnwright.gui.pages.board.board_view import BoardView
from spawnwright.gui.pages.board.branches import ask_branch, branches_of
from spawnwright.gui.pages.board.brush_kinds import MOVE, ROUTE, UPGRADE, branch_brush
from spawnwright.gui.pages.board.brushes import Brushes
from spawnwright.gui.pages.board.map_panel import MapPanel
from spawnwright.gui.pages.board.overlays import Overlays
from spawnwright.gui.pages.board.play_page import PlayPage
from spawnwright.gui.pages.board.scoreboard import Scoreboard
from spawnwright.gui.pages.board.setup_panels import PlayerPanel
from spawnwright.gui.pages.board.strokes import Pointer
from spawnwright.gui.pages.board.tower_looks import shown
from spawnwright.gui.pages.board.transport import Transport
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import Choice, button, hint, primary, seed_field, tooltip
from spawnwright.gui.widgets.layouts import boxed, column, row, split, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import DesignError
from spawnwright.model.places import position_of, record_of, section_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place, Tile
from spawnwright.model.siege.rules import Player
from spawnwright.model.siege.towers import Tower


def _record(
    project: Project, player: Player, number: int, seed: int, progress: Progress
) -> tuple[Recording, list[int]]:
    """The night, and when the same run reaches each build if it goes on to the last night."""
    recording = record_night(project, player, number, seed, progress)
    builds = recording.builds
    if 0 in builds["night"]:  # some entry is still to come
        with contextlib.suppress(DesignError):  # a broken later night need not spoil this one
            campaign = prepared(project, player, project.night_count).siege  # a plan begins where the list ends
            builds = play(campaign, np.array([seed], np.int64), progress).field.builds
    return recording, builds["night"].tolist()


class BoardPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        document = self.document
        self._actors: Actors | None = None
        self._trouble = ""
        self._autoplay = False
        self._leak: Leak | None = None
        """At which the next recording opens."""
        self._seen = Seen()
        self._seen_run = Seen()
        self._question = bench.worker.question(self._take_recording, self._fail, plays=True)

        self.night = Choice("Night", [], lambda: document.select_night(self.night.value), "The night to preview.", 26)
        self.player = Choice("Player", [], lambda: document.select_player(self.player.value), "Who defends.", 10)
        self.seed = seed_field(DEFAULT_SEED, self.invalidate)
        self.view = BoardView()
        self.brushes = Brushes(document)
        self.overlays = Overlays()
        self.scoreboard = Scoreboard(document)
        self._players = PlayerPanel(bench)
        self._map = MapPanel(bench)
        self._tabs = tabs("Siege set-up", {"Player": self._players, "Map": self._map})
        centre = QWidget()
        self.transport = Transport(centre)
        self._tile = hint()
        self._tile.setFixedHeight(2 * self.fontMetrics().lineSpacing())  # so that the board never jumps
        choices = row(self.night, "Player", self.player, "Seed", self.seed, self._tile, grow=self._tile)
        below = row(self.transport, *self.view.zoom_tools(centre), grow=self.transport)
        centre.setLayout(column(choices, self.brushes, self.view, below, grow=self.view))
        play_tip = "Build with the real gold, and fight each night. The project stays as it is."
        play_it = primary(button("Play it yourself", self._play, play_tip, "gamepad-variant-outline"))
        right = boxed(column(play_it, self.scoreboard, self.overlays, grow=self.scoreboard))
        design = split("siege", (self._tabs, 325), (centre, 675), (right, 240), grow=(1,))
        self._design = boxed(row(design, margin=4))
        self.playing = PlayPage(bench)
        self.playing.hide()
        self.setLayout(row(self._design, self.playing))

        self._tabs.currentChanged.connect(self._offer_brushes)
        self._offer_brushes()
        self.brushes.changed.connect(self._show_scene)
        self.brushes.refused.connect(self._refuse)
        self.overlays.changed.connect(self._show_scene)
        self.transport.moved.connect(self._show_moment)
        self.brushes.portal_taken.connect(self._map.portals.grid.pick)
        self.view.pushed.connect(self._press)
        self.view.pulled.connect(self.brushes.continue_stroke)
        self.view.pointed.connect(self._show_reach)
        self.view.released.connect(self.brushes.end_stroke)
        self.view.space_tapped.connect(self.transport.toggle)
        document.opened.connect(self.view.fit)
        self.view.escaped.connect(self.brushes.escape)
        for grid in (self._players.builds.grid, self._players.plan.purchases, self._map.portals.grid):
            grid.picked.connect(self._go_to_marked)
        self.playing.left.connect(self._stop_playing)
        document.opened.connect(self._stop_playing)
        document.opened.connect(partial(self._fail, ""))

    def _play(self) -> None:
        self.document.finish_editing()
        self._design.hide()
        self.playing.show()
        self.playing.view.setFocus()

    def _stop_playing(self) -> None:
        self.playing.hide()
        self._design.show()

    @property
    def recording(self) -> Recording | None:
        return self._actors.recording if self._actors else None

    @property
    def _on_map(self) -> bool:
        return self._tabs.currentWidget() is self._map

    def _offer_brushes(self) -> None:
        self.brushes.offer(for_map=self._on_map)
        self._mark()

    def refresh(self) -> None:
        project = self.project
        night = self.document.night
        index = self.document.player or 0
        titles = [project.night(number).title(number) for number in range(1, project.night_count + 1)]
        self.night.offer([(title, at) for at, title in enumerate(titles or ["No nights"])])
        self.player.offer([(player.id, at) for at, player in enumerate(project.players or [NO_PLAYER])])
        self.night.show_value(night or 0)
        self.player.show_value(index)
        if not self._seen.differs(project, night, index, self.seed.value()):
            return
        self._leak = None
        if self._seen_run.differs(night, index, self.seed.value()):
            self.view.followed = None
            self.transport.rewind()
        if night is None:
            self._question.cancel()
            self._fail("Compose a night on the Nights page, and watch it here.")
        else:
            self._question.ask(partial(_record, project, players_of(project)[index], night + 1, self.seed.value()))
            self._show_scene()
        self._offer_brushes()

    def replay(self, seed: int | None) -> None:
        """Play the night in view from its start, as soon as it is recorded."""
        self._stop_playing()
        if seed is not None:
            self.seed.show_value(seed)
        self._autoplay = True
        self.brushes.put_down()
        self._seen.forget()
        self._seen_run.forget()
        self.refresh()
        self.view.setFocus()

    def show_leak(self, leak: Leak) -> None:
        """Stand still just before it, following the enemy."""
        self.replay(leak.seed)
        self.transport.set_playing(False)
        self._autoplay = False
        self._leak = leak

    def _take_recording(self, answer: tuple[Recording, list[int]]) -> None:
        recording, self._players.builds.nights = answer
        self._players.plan.show_purchases(recording)
        self._actors = Actors(recording)
        self._trouble = ""
        if self.view.followed is not None and self.view.followed >= len(recording.enemies):
            self.view.followed = None
        self._players.builds.invalidate()
        self._show_scene()
        self.transport.set_span(-ticks(recording.project.siege.cue_time), recording.last_tick)
        if self._autoplay and self.isVisible():
            self.transport.set_playing(True)
        self._autoplay = False
        if leak := self._leak:
            self._leak = None
            self.view.followed = leak.enemy
            self.view.bring_into_view(Pointer(*recording.position(leak.enemy, recording.last_tick)).tile)
            self.transport.go_to(int(recording.enemies["end_tick"][leak.enemy]) - 1)

    def _fail(self, message: str) -> None:
        self._actors = None
        self._trouble = message
        self._autoplay = False
        self.view.followed = None
        self._players.builds.nights = ()
        self._players.plan.show_purchases(None)
        self._show_scene()
        self.transport.set_span(0, 0)

    def _show_scene(self) -> None:
        project = self.project
        recording = self.recording
        editing = self.brushes.brush is not None
        if recording and not editing:
            scene = self.overlays.scene(recording.project, recording.number, recording.board, self._actors)
        else:
            builds = players_of(project)[self.document.player or 0].builds
            reached = () if self._on_map else zip(builds, self._players.builds.nights, strict=False)
            badges = {
                entry.tile: "sold" if entry.action == "sell" else f"N{night}" for entry, night in reached if night > 0
            }
            board = Board.of(project.map, builds, project.towers_here)
            scene = self.overlays.scene(project, None, board, None, list(badges.items()))
            self.transport.set_playing(False)
        self.transport.setEnabled(scene.actors is not None)
        self.view.notice = "" if editing or recording else self._trouble or "Playing the night…"
        brush = self.brushes.brush
        self.view.show_scene(scene, shaping_routes=brush is ROUTE or (brush is MOVE and any(project.map.routes)))
        self._show_reach()

    def _tower_under(self, board: Board, tile: Tile) -> Tower | None:
        """The tower that stands on a tile, or that the brush would leave there."""
        brush = self.brushes.brush
        standing = board.towers.get(tile)
        if standing and brush is UPGRADE:
            branches = branches_of(self.project, standing)
            return branches[0] if len(branches) == 1 else standing
        if brush and brush.tower and not board.occupant(tile):
            return brush.tower
        return standing

    def _show_reach(self) -> None:
        scene = self.view.scene
        tile = self.view.cursor_tile
        tower = self._tower_under(scene.board, tile) if scene and tile else None
        self.view.reach = shown(scene.project, tower) if scene and tower else None
        self.view.update()
        if tile:
            x, y = tile
            standing = scene.board.towers.get(tile) if scene else None
            self._tile.setText(f"Tile {x}, {y}" + (f": {standing.label}" if standing else ""))
        else:
            self._tile.setText("")

    def _show_moment(self) -> None:
        self.view.moment = self.transport.moment
        self.view.update()
        self.scoreboard.show_moment(self.recording, self.transport.tick, self.view.followed)

    def _press(self, at: Pointer, erasing: bool) -> None:
        scene = self.view.scene
        branches = branches_of(self.project, scene.board.towers.get(at.tile)) if scene else []
        if self.brushes.brush is UPGRADE and self.brushes.shape != "rectangle" and len(branches) > 1 and not erasing:
            ask_branch(self.view, self.project, at.tile, branches, partial(self._upgrade, at))
        elif self.brushes.brush:
            self.brushes.begin_stroke(at, erasing, self._map.portals.chosen)
        elif self._actors:
            self.view.followed = self._actors.enemy_at(at.x, at.y, self.transport.moment)
            if self.view.followed is not None:
                self.document.select([self._actors.recording.archetype(self.view.followed).id])
            self._show_moment()

    def _upgrade(self, at: Pointer, branch: Tower) -> None:
        self.brushes.begin_stroke(at, False, self._map.portals.chosen, branch_brush(branch))
        self.brushes.end_stroke()

    def _refuse(self, tile: Tile, message: str) -> None:
        self.document.refused.emit(message)
        QToolTip.showText(self.view.mapToGlobal(self.view.point_of(tile)), tooltip(message))

    def _go_to_marked(self) -> None:
        self._mark()
        if self.view.marked and not self.view.underMouse():  # a stroke picks rows too, and must not move the board
            self.view.bring_into_view(self.view.marked[0])

    def _mark(self) -> None:
        """Outline the tiles of the selected builds or portals."""
        on_map = self._on_map
        self.view.chosen_portal = self._map.portals.chosen
        builds = players_of(self.project)[self.document.player or 0].builds
        tiles = self.project.map.portals if on_map else [entry.tile for entry in builds]
        rows = (self._map.portals if on_map else self._players.builds).grid.selected_rows()
        planned = [] if on_map else self._players.plan.selected_tiles
        self.view.marked = [tiles[at] for at in rows if at < len(tiles)] + planned
        self.view.update()

    def reveal(self, place: Place) -> None:
        self._stop_playing()
        if section_of(place) == "players":
            self.document.select_player(position_of(record_of(place)))
            if "limits" in place:
                self._players.plan.reveal(place)
            else:
                self._players.builds.reveal(place if "builds" in place else ())
        else:
            self._map.reveal(place)
