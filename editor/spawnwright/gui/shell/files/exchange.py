"""Files other than the project and its export: spreadsheets, Tiled maps, Markdown and runtimes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from spawnwright.gui.shell.files.project_file import Files
from spawnwright.gui.shell.pages import Pages
from spawnwright.gui.widgets.dialogs import CANCEL, ask, choose_file, choose_folder, tell
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import empty_project
from spawnwright.storage.export.runtime import DEMO, DEMO_EXPORTS, RUNTIMES, write_runtime
from spawnwright.storage.kinds import Kind
from spawnwright.storage.markdown import floor_markdown, night_markdown
from spawnwright.storage.replacing import EditedFileError, backup_text, write_over
from spawnwright.storage.sheets.endings import TABLE_ENDINGS, is_table
from spawnwright.storage.tiled.endings import MAP_ENDINGS, is_tiled_map


class Exchange:
    def __init__(self, window: QWidget, bench: Workbench, files: Files, pages: Pages) -> None:
        self._window = window
        self._bench = bench
        self._document = bench.document
        self._files = files
        self._pages = pages

    def take(self, path: Path) -> None:
        """Open a project or import a table or a map, whichever the file is."""
        if is_tiled_map(path):
            self._import_map(path)
        elif is_table(path):
            self._import(path)
        else:
            self._files.open(path)

    def _choose_table(self) -> Path | None:
        kinds = {"Tables": " ".join((*TABLE_ENDINGS, ".json"))}
        return choose_file(self._window, "Import a spreadsheet", self._files.suggest("").parent, kinds)

    def choose_and_import(self) -> None:
        if path := self._choose_table():
            self._import(path)

    def import_as_new(self) -> None:
        """Import a table into an empty project."""
        path = self._choose_table()
        is_blank = self._document.path is None and self._document.project == empty_project()
        if path and (is_blank or self._files.begin(empty_project)):
            self._import(path)

    def _import(self, path: Path) -> None:
        from spawnwright.gui.importing.commands import import_file

        self._files.attempt(partial(import_file, self._window, self._bench, path), "Nothing was imported.")

    def choose_and_import_map(self) -> None:
        kinds = {"Tiled maps": " ".join((*MAP_ENDINGS, ".json"))}
        if path := choose_file(self._window, "Import Tiled map", self._files.suggest("").parent, kinds):
            self._import_map(path)

    def _import_map(self, path: Path) -> None:
        from spawnwright.gui.pages.board.map_import import import_map

        def work() -> None:
            if import_map(self._window, self._document, path):
                self._pages.open("Board")

        self._files.attempt(work, "Nothing was imported.")

    def _save(self, title: str, ending: str, kinds: dict[str, str], write: Callable[..., Path | None]) -> None:
        def work(path: Path) -> None:
            backup = write(path, force=True)  # the file dialog has asked
            self._bench.status_message.emit(f"Wrote {path}. {backup_text(path, backup)}".removesuffix(". "))

        self._document.finish_editing()
        if path := choose_file(self._window, title, self._files.suggest(ending), kinds, save=True):
            self._files.attempt(partial(work, path))

    def export_roster(self) -> None:
        from spawnwright.storage.sheets.workbook.exporting import write_roster

        def write(path: Path, *, force: bool) -> Path | None:
            return write_roster(self._document.project, path, force=force)

        self._save("Export roster", "-roster", {"CSV": ".csv", "Excel workbook": ".xlsx"}, write)

    def export_workbook(self) -> None:
        from spawnwright.storage.sheets.workbook.exporting import write_spreadsheet

        def write(path: Path, *, force: bool) -> Path | None:
            return write_spreadsheet(self._document.project, path, force=force)

        self._save("Export workbook", ".xlsx", {"Excel workbook": ".xlsx"}, write)

    def _save_markdown(self, what: str, text: Callable[[], str]) -> None:
        def write(path: Path, *, force: bool) -> Path | None:
            return write_over(path, Kind.MARKDOWN, text().encode(), force=force)

        self._save(f"Save {what} as Markdown", f"-{what.replace(' ', '-')}.md", {"Markdown": ".md"}, write)

    def save_night(self) -> None:
        if (night := self._document.night) is None:
            tell(self._window, "There is no night to save yet.")
        else:
            self._save_markdown(f"night {night + 1}", lambda: night_markdown(self._document.project, night + 1))

    def save_floor(self) -> None:
        filters = self._pages.open("Floors").filters
        self._save_markdown(
            f"floor {filters.floor}", lambda: floor_markdown(self._document.project, filters.floor, filters.query)
        )

    def write_runtime(self, words: str) -> None:
        runtime = RUNTIMES[words]
        if runtime.goes_in:
            folder = choose_folder(self._window, f"Choose {runtime.goes_in}", self._files.suggest("").parent)
        else:
            folder = self._folder_of_export()
        if folder:
            self._files.attempt(partial(self._write_runtime, folder, words))

    def _folder_of_export(self) -> Path | None:
        """The export is made first if there has been none."""
        self._files.exports.finish()
        if self._files.exported is None:
            self._bench.status_message.emit("First choose where the JSON export goes. The runtime is put beside it.")
            self._files.export()
            self._files.exports.finish()
        return self._files.exported.parent if self._files.exported else None

    def _write_runtime(self, folder: Path, words: str) -> None:
        self._document.finish_editing()
        project = self._document.project
        plays_own_game = words == DEMO and project.most_nights > 0
        write = partial(write_runtime, folder, words, with_sample=not plays_own_game)
        try:
            backups = write()
        except EditedFileError as error:
            names = " and ".join(path.name for path in error.paths)
            question = f"Someone has edited {names} in {folder}."
            more = "The new runtime does not have those edits. If you replace the old one, a backup is kept."
            if ask(self._window, question, more, ["Replace", CANCEL]) == CANCEL:
                return
            backups = write(force=True)
        runtime = RUNTIMES[words]
        what = f"the {runtime.title}" if runtime.goes_in else " and ".join(runtime.files)
        kept = [backup_text(path, backup) for path, backup in backups.items() if backup]
        if plays_own_game:
            self._files.exports.start(project, folder / DEMO_EXPORTS, on_save=False, is_folder=True)
            self._files.exports.finish()  # or its message would replace this one
        next_step = ["Open that folder in Godot, and run it"] * (words == DEMO)
        self._bench.status_message.emit(". ".join([f"Wrote {what} in {folder}", *next_step, *kept]))
