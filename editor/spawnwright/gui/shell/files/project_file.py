"""New, open, save and export, with the prompts that keep work from being lost."""

import hashlib
import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QWidget

from spawnwright.analysis.problems import require_no_errors
from spawnwright.edits.roster.pictures import PictureMove
from spawnwright.gui.overrides import guard_overrides
from spawnwright.gui.shell.files.exports import Exports
from spawnwright.gui.widgets.dialogs import CANCEL, ask, choose_file, choose_folder, tell
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import FileError, SpawnwrightError
from spawnwright.model.game import Game
from spawnwright.model.project import Project, empty_project, nearest_view
from spawnwright.model.text import slug
from spawnwright.storage.export.folder import INDEX, folder_named, needs_folder
from spawnwright.storage.files import is_file, read_file
from spawnwright.storage.kinds import Kind, require_replaceable
from spawnwright.storage.project.backups import backup_folder, backups_of
from spawnwright.storage.project.conflict_markers import marked_sides
from spawnwright.storage.project.project_file import SUFFIX, parse_project, read_project, save_project

PROJECT_FILES = {"Spawnwright projects": SUFFIX}
_RECENT_FILES = 10


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _same_place(one: Path, other: Path) -> bool:
    try:
        return os.path.realpath(one) == os.path.realpath(other)
    except ValueError:  # a name that no file can have
        return False


def _export_of(game: Game, path: Path, setting: str) -> Path:
    """The file that Export on save writes for a project at `path`, or the index of its folder."""
    folder = folder_named(setting, game, path.parent)
    return folder / INDEX if folder else path.parent / setting


class Files(QObject):
    synced = Signal()
    """The document was just read from its file or written to it, or has none."""
    arrived = Signal()
    """The designer has begun or opened another project."""

    def __init__(self, window: QWidget, bench: Workbench, settings: QSettings) -> None:
        super().__init__(window)
        self._window = window
        self._bench = bench
        self._document = bench.document
        self._settings = settings
        self.digest: str | None = None
        """Of the file as it was last read or written."""
        self.on_disk: Project | None = None
        """What the file held then; None for recovered work."""
        self.exported: Path | None = None
        self.exports = Exports(window, bench)
        self.exports.written.connect(self._note_export)

    @property
    def recent(self) -> list[Path]:
        stored = self._settings.value("recent") or []
        return [Path(each) for each in ([stored] if isinstance(stored, str) else stored)]

    def _remember(self, path: Path) -> None:
        paths = [path, *(each for each in self.recent if each != path)]
        self._settings.setValue("recent", [str(each) for each in paths[:_RECENT_FILES]])

    def suggest(self, ending: str) -> Path:
        """A name beside the project, for a file that is made from it."""
        path = self._document.path
        if path:
            return path.with_name(self._document.title + ending)
        folder = self.recent[0].parent if self.recent and self.recent[0].parent.is_dir() else Path.cwd()
        return folder / ((slug(self._document.project.name)[:60] or "untitled") + ending)

    def attempt(self, work: Callable[[], object], reassurance: str = "") -> bool:
        """Do something that may fail for a reason the designer can act on, and say why if it does."""
        try:
            work()
        except SpawnwrightError as error:
            tell(self._window, str(error), reassurance)
            return False
        return True

    def may_leave(self) -> bool:
        """Whether the project may be closed. If so, its exports have finished."""
        if not self._save_or_discard():
            return False
        self.exports.finish()
        return True

    def _save_or_discard(self) -> bool:
        self._document.finish_editing()
        if not self._document.dirty:
            return True
        question = f"Save the changes to {self._document.title}?"
        answer = ask(self._window, question, "If you do not save, the changes are lost.", ["Save", "Discard", CANCEL])
        return answer == "Discard" or (answer == "Save" and self.save())

    def show(
        self, project: Project, path: Path | None = None, digest: str | None = None, *, saved: bool = True
    ) -> None:
        self.digest = digest
        self.exported = None
        self.on_disk = project if saved else None
        self._document.open(project, path, saved=saved)
        self.synced.emit()

    def new(self, sample: Path | None = None) -> None:
        self.begin(partial(read_project, sample) if sample else empty_project)

    def begin(self, make: Callable[[], Project]) -> bool:
        """Start an untitled project. False if the open one stays."""
        has_begun = self.may_leave() and self.attempt(lambda: self.show(make()))
        if has_begun:
            self.arrived.emit()
        return has_begun

    def choose_and_open(self) -> None:
        if path := choose_file(self._window, "Open project", self.suggest("").parent, PROJECT_FILES):
            self.open(path)

    def choose_backup(self, title: str) -> Path | None:
        path = self._document.path
        if path is None or not backups_of(path):
            tell(
                self._window,
                "There is no backup of this project yet.",
                "A backup is made each time you save over the project's file.",
            )
            return None
        return choose_file(self._window, title, backup_folder(path), PROJECT_FILES)

    def restore_backup(self) -> None:
        """Bring an earlier save back as an edit, so that it can be undone and is saved to the usual file."""
        if backup := self.choose_backup("Restore a backup"):
            self._document.edit("Restore a backup", lambda shown: nearest_view(read_project(backup).game, *shown.ids))

    def open(self, path: Path) -> None:
        def read() -> None:
            data = read_file(path)
            if marked := marked_sides(data):
                self._open_conflicted(path, data, marked)
                return
            project = parse_project(data, path)
            if self.may_leave():
                if (fresh := read_file(path)) != data:  # the prompt has just saved over it
                    data = fresh
                    project = parse_project(fresh, path)
                self.show(project, path.absolute(), digest_of(data))
                self._remember(path.absolute())
                self.arrived.emit()

        self.attempt(read, "The open project is untouched.")

    def _open_conflicted(self, path: Path, data: bytes, marked: tuple[bytes, bytes]) -> None:
        """The file keeps its markers until the merge is saved."""
        from spawnwright.gui.shell.files.conflicts_dialog import resolve  # not at the start, which it would slow

        guard_overrides()
        project = resolve(self._window, path.absolute(), marked)
        if project is not None and self.may_leave():
            self.show(project, path.absolute(), digest_of(data), saved=False)
            self._remember(path.absolute())
            self.arrived.emit()
            self._bench.status_message.emit(f"Save {path.name} to end the conflict, and then add it in git.")

    def save(self) -> bool:
        path = self._document.path
        return self._write(path) if path else self.save_as()

    def save_as(self) -> bool:
        path = choose_file(self._window, "Save project as", self.suggest(SUFFIX), PROJECT_FILES, save=True)
        if path is None:
            return False
        if self._document.path and _same_place(path, self._document.path):
            return self._write(path)
        if not self.attempt(lambda: require_replaceable(path, Kind.PROJECT), "Nothing was saved."):
            return False
        self._document.finish_editing()
        # Undo could bring back any setting in the history.
        settings = {step.project.export_on_save for step in self._document.history}
        at_stake = {setting for setting in settings if self._is_export_at_stake(path, setting)}
        setting = self._document.project.export_on_save
        if setting not in at_stake:
            return self._write(path, turned_off=at_stake)
        export = path.parent / setting
        question = f"Saving {path.name} would replace the export {export.name}."
        more = f"Export on save points to {export}, which your game may be reading. Turn it off in {path.name}?"
        answer = ask(self._window, question, more, ["Turn it off", "Keep exporting", CANCEL])
        if answer == "Keep exporting":
            at_stake.remove(setting)
        return answer != CANCEL and self._write(path, turned_off=at_stake)

    def _is_export_at_stake(self, copy: Path, setting: str) -> bool:
        """Whether a copy would take an export over from the original, or from any other project."""
        if not setting:
            return False
        game = self._document.project.game
        export = _export_of(game, copy, setting)
        original = self._document.path
        return is_file(export) or (original is not None and _same_place(export, _export_of(game, original, setting)))

    def _changed_on_disk(self, path: Path) -> bool:
        """Whether saving would replace something that this window has not seen."""
        try:
            return (
                path.resolve() == (self._document.path or Path()).resolve()
                and digest_of(read_file(path)) != self.digest
            )
        except FileError:
            return False

    def _write(self, path: Path, *, turned_off: Collection[str] = ()) -> bool:
        """The settings of Export on save that are `turned_off` leave the history too."""
        self._document.finish_editing()
        if self._changed_on_disk(path):
            question = f"{path.name} was changed by someone else since you opened it."
            more = "If you overwrite it, their version is kept among the backups."
            answer = ask(self._window, question, more, ["Save as…", "Overwrite", CANCEL])
            if answer != "Overwrite":
                return answer != CANCEL and self.save_as()

        move = PictureMove(self._document.folder, path.parent)

        def as_saved(project: Project) -> Project:
            return move(project.changed(export_on_save="") if project.export_on_save in turned_off else project)

        def write() -> None:
            self.digest = digest_of(save_project(as_saved(self._document.project), path))

        if not self.attempt(write, "Your work is still open, and the old file is unchanged. Try Save as."):
            return False
        self._document.rewrite(as_saved)  # only once the copy exists, or a failed save would change the original
        project = self._document.project
        self.on_disk = project
        self._document.mark_saved(path, project)
        self._remember(path)
        self.synced.emit()
        self._bench.status_message.emit(f"Saved {path}")
        if project.export_on_save:
            self._export_on_save(project, path.parent)
        return True

    def _export_on_save(self, project: Project, within: Path) -> None:
        setting = project.export_on_save
        if folder := folder_named(setting, project.game, within):
            self.exports.start(project, folder, on_save=True, is_folder=True)
        elif needs_folder(project.game):
            tell(
                self._window,
                f"Nothing was exported: {setting} can hold only one level in one mode.",
                "On the Project page, set Export on save to a folder, such as spawns/. The project itself was saved.",
            )
        else:
            self.exports.start(project, within / setting, on_save=True)

    def export(self) -> None:
        self._document.finish_editing()
        if needs_folder(self._document.project.game):
            start = (self.exported or self.suggest("")).parent
            if folder := choose_folder(self._window, "Export every level and mode to a folder", start):
                self.exports.start(self._document.project, folder, on_save=False, is_folder=True)
        elif self._is_known_to_be_sound() or self.attempt(lambda: require_no_errors(self._document.project)):
            is_index = self.exported is not None and self.exported.name == INDEX
            start = (None if is_index else self.exported) or self.suggest(".export.json")
            if path := choose_file(self._window, "Export JSON", start, {"JSON": ".json"}, save=True):
                self.exports.start(self._document.project, path, on_save=False, is_agreed=True)

    def _is_known_to_be_sound(self) -> bool:
        """Checking a large project again would hold up the window."""
        findings = self._bench.findings
        is_checked = findings.checked is self._document.project
        return is_checked and all(problem.severity != "error" for problem in findings.problems)

    def _note_export(self, path: Path) -> None:
        self.exported = path
