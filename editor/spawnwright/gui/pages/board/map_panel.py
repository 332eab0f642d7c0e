"""The map's size, its portals and their routes."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from spawnwright.edits.siege import portals, routes, starting_maps
from spawnwright.edits.siege.terrain import resize_map
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.engine.siege.prepare.routes import route_length
from spawnwright.gui.forms.bindings import Binding, Spec
from spawnwright.gui.forms.form import Form
from spawnwright.gui.grids.grid import Cell
from spawnwright.gui.grids.record_list import RecordList
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import action, button, describe, toggle
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model import limits
from spawnwright.model.record import Place, Tile

_STARTS = {
    "A road across open ground": starting_maps.open_road,
    "A road with plots": starting_maps.road_with_plots,
    "An open field with seven portals": starting_maps.open_field,
}


class PortalList(RecordList):
    noun = "portal"
    title = "Portals, in opening order"
    headers = (">#", "Tile", "Way", ">Tiles")
    wide = 2
    ordered = True
    adds = False
    empty = "Choose the Portal brush and click the board."
    _paths: Sequence[list[Tile]] = ()

    @property
    def chosen(self) -> int:
        """The index of the portal whose route is being edited: the selected one, or else the first."""
        selected = self.grid.row or 0
        return selected if selected < len(self.project.map.portals) else 0

    def place(self) -> Place:
        return ("map", "portals")

    def refresh(self) -> None:
        self._paths = Board.of(self.project.map).paths()
        super().refresh()

    def delete(self) -> None:
        if rows := self.grid.selected_rows():
            self.document.edit("Delete portal", lambda project: portals.remove_portals(project, rows))

    def _move(self, by: int) -> None:
        old = self.grid.row
        if old is not None and 0 <= old + by < len(self.project.map.portals):
            self.document.edit("Move portal", lambda project: portals.reorder_portal(project, old, old + by))
            self.grid.pick(old + by)

    def cells(self, index: int, record: Tile) -> Sequence[Cell | str]:
        x, y = record
        if route := self.project.map.route(index):
            way = ("route", f"{round(route_length(route), 1):g}")
        elif path := self._paths[index]:
            way = ("shortest", str(len(path) - 1))
        else:
            way = ("none", "")
        return str(index + 1), f"{x}, {y}", *way


class MapPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        side = f"From 1 to {limits.MAP_SIDE}. The map grows and shrinks at its right and bottom edges."
        width = Binding(
            Spec("Width", side, "whole", "tiles"),
            lambda project: project.map.width,
            lambda project, tiles: resize_map(project, tiles, project.map.height),
        )
        height = Binding(
            Spec("Height", side, "whole", "tiles"),
            lambda project: project.map.height,
            lambda project, tiles: resize_map(project, project.map.width, tiles),
        )
        self.portals = PortalList(bench)
        self._routed = toggle(
            "Follows a route", lambda: None, "Without a route, enemies walk the shortest way to the goal."
        )
        self._routed.clicked.connect(self._switch_route)
        self._trace = button("Trace the road", self._trace_road, "Lay this portal's route along the road to the goal.")
        tiled = button("Import from Tiled…", bench.map_wanted.emit, "Replace the map with a .tmx or .tmj file.")
        parts = (row(self._starts(), tiled, None), Form(bench, [width, height]), self.portals, self._routed)
        self.setLayout(column(*parts, row(self._trace, None), grow=self.portals, margin=4))
        self.portals.grid.picked.connect(self.invalidate)

    def _starts(self) -> QPushButton:
        starts = QPushButton("Start from")
        describe(starts, "Start from", "Replace the whole map with a ready one. Undo brings yours back.")
        menu = QMenu(starts)
        for text, start in _STARTS.items():
            action(menu, text, partial(self.document.edit, "Replace the map", start))
        starts.setMenu(menu)
        return starts

    def refresh(self) -> None:
        siege_map = self.project.map
        self._routed.setText(f"Portal {self.portals.chosen + 1} follows a route")
        self._routed.setChecked(siege_map.route(self.portals.chosen) is not None)
        self._routed.setEnabled(bool(siege_map.portals))
        self._trace.setEnabled(bool(siege_map.portals))

    def _switch_route(self, on: bool) -> None:
        portal = self.portals.chosen
        if on:
            self.document.edit("Add a route", lambda project: routes.start_route(project, portal))
        else:
            self.document.edit("Remove a route", lambda project: routes.set_route(project, portal, None))

    def _trace_road(self) -> None:
        self.document.edit("Trace the road", partial(routes.trace_road, portal=self.portals.chosen))

    def reveal(self, place: Place) -> None:
        """A route is shown by its portal."""
        self.portals.reveal(("map", "portals", *place[2:3]) if "routes" in place else place)
