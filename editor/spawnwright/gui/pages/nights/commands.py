"""The selected steps of the night in view, or of the rules, and all that can be done with them."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QInputDialog, QWidget

from spawnwright.edits.nights import steps as step_edits
from spawnwright.edits.nights.groups import insert_group
from spawnwright.edits.nights.nights import insert_night, with_night_written
from spawnwright.edits.nights.rules import RULES, add_rule
from spawnwright.edits.records import insert, put
from spawnwright.edits.roster.colours import colour_the_uncoloured
from spawnwright.gui.widgets.dialogs import tell
from spawnwright.gui.workbench import Workbench
from spawnwright.model import limits
from spawnwright.model.errors import MalformedError
from spawnwright.model.nights import Group, Pause, Repeat, Spawn, Step, amount_field, walk_steps
from spawnwright.model.places import place_after, position_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import counted, tidy
from spawnwright.storage.order_text import order_text, parse_order


def paste_waves(bench: Workbench, parent: QWidget, text: str) -> bool:
    """False if the text is no wave table. Raises `MalformedError`."""
    if "\t" not in text:
        return False
    from spawnwright.storage.sheets.kinds import nights, wave_columns
    from spawnwright.storage.sheets.plan import OpenQuestionError, Options
    from spawnwright.storage.sheets.reading.files import pasted_book

    project = bench.document.project
    (sheet,) = pasted_book(text).sheets
    if not wave_columns.is_pasted_waves(project, sheet):
        return False
    try:
        plan = nights.plan(project, sheet, Options())
    except OpenQuestionError:
        from spawnwright.gui.importing.commands import import_pasted

        import_pasted(parent, bench, text, "nights")
        return True
    if plan.project is project:
        bench.status_message.emit("Nothing changed, because these nights already match the table.")
    elif bench.document.edit("Paste waves", lambda _: colour_the_uncoloured(plan.project, project)):
        bench.status_message.emit(f"Pasted waves: {plan.summary.lower()}.")
        if plan.added or plan.skipped or any(use.sample and not use.fields for use in plan.columns):
            tell(parent, "The waves were pasted.", "\n".join(plan.notes))
    return True


def _with_group(project: Project, night: int, *, rule: bool) -> Project:
    """A first step needs no preparing: its rule, or its night and group, are made for it."""
    if rule:
        return project if project.campaign.rules else add_rule(project)
    project = with_night_written(project, night) if project.night_count else insert_night(project, 0)
    return project if project.nights[night].groups else insert(project, ("nights", night, "groups"), None, Group())


class StepCommands(QObject):
    moved = Signal()
    """The selection or the current step is different."""

    def __init__(self, bench: Workbench, parent: QWidget) -> None:
        super().__init__(parent)
        self._bench = bench
        self._document = bench.document
        self._widget = parent
        self.selected: list[Place] = []
        self.current: Place | None = None
        self.group = 0
        self.on_rules = False
        """The groups being composed are the campaign's rules."""
        self._anchor: Place | None = None
        self._copied: tuple[str, Sequence[Step]] = "", ()
        """The steps themselves keep what their text cannot, such as unknown keys."""
        self._copied_group: Group | None = None

    @property
    def owner(self) -> Place:
        """The list of the groups being composed."""
        return RULES if self.on_rules else ("nights", self._document.night or 0, "groups")

    @property
    def noun(self) -> str:
        return "rule" if self.on_rules else "group"

    def groups(self) -> Sequence[Group]:
        project = self._document.project
        return project.campaign.rules if self.on_rules else project.night((self._document.night or 0) + 1).groups

    def _groups(self) -> list[tuple[Place, Group]]:
        return [((*self.owner, index), group) for index, group in enumerate(self.groups())]

    def places(self) -> list[Place]:
        """Every step being composed, in reading order."""
        return [place for owner, group in self._groups() for place, _ in walk_steps(group.steps, owner)]

    def prune(self) -> None:
        """Forget steps that are no longer there."""
        present = set(self.places())
        self.selected = [place for place in self.selected if place in present]
        self.current = self.current if self.current in present else None
        self._anchor = self._anchor if self._anchor in present else None
        self.group = max(0, min(self.group, len(self._groups()) - 1))

    def select(self, places: Sequence[Place]) -> None:
        self.selected = list(places)
        self._anchor = places[0] if places else None
        self._point_at(places[-1] if places else None)

    def extend_to(self, place: Place) -> None:
        low, high = sorted((self._anchor or place, place))
        self._anchor = self._anchor or place
        places = self.places()
        selected = [each for each in places if low <= each <= high or step_edits.contains(low, each)]
        # A selected repeat brings all its steps, so one that the range only enters is left out.
        following = next((each for each in places if each > selected[-1] and not step_edits.contains(high, each)), ())
        self.selected = [each for each in selected if not step_edits.contains(each, following)]
        self._point_at(place)

    def toggle(self, place: Place) -> None:
        selected = set(self.selected) ^ {place}
        if place not in selected:  # or it would still come along with its repeat
            selected = {each for each in selected if not step_edits.contains(each, place)}
        self.selected = sorted(selected)
        self._anchor = place
        self._point_at(place)

    def _point_at(self, place: Place | None) -> None:
        self.current = place
        self.group = position_of(step_edits.group_of(place)) if place else self.group
        self.moved.emit()

    def next_gap(self) -> Place:
        """Where a new step goes: after the selection, into an empty repeat, or at the end of the group."""
        if self.selected:
            last = step_edits.outermost(self.selected)[-1]
            step = self._document.project.at(last)
            if isinstance(step, Repeat) and not step.steps:
                return (*last, "steps", 0)
            return place_after(last)
        return (*self.owner, self.group, "steps", len(self._group_steps()))

    def _group_steps(self) -> Sequence[Step]:
        groups = self.groups()
        return groups[self.group].steps if groups else ()

    def _edit(self, label: str, change: Callable[[Project], Project], then_select: Sequence[Place]) -> bool:
        done = self._document.edit(label, change)
        if done:
            self.select(then_select)
        return done

    def add(self, label: str, steps: Sequence[Step], gap: Place | None = None) -> bool:
        at = gap or self.next_gap()
        night = self._document.night or 0
        return self._edit(
            label,
            lambda project: step_edits.splice_steps(_with_group(project, night, rule=self.on_rules), (), at, steps),
            step_edits.landing((), at, len(steps)),
        )

    def add_archetype(self, archetype_id: str, gap: Place | None = None) -> None:
        where = "a rule" if self.on_rules else f"night {(self._document.night or 0) + 1}"
        self.add(f"Add {archetype_id} to {where}", [Spawn(spawn=archetype_id, count=1)], gap)

    def swap(self, archetype_id: str, place: Place | None = None) -> None:
        """Swap the archetype of the step at `place`; of all the selected steps if it is one of them, or not given."""
        places = self.selected if place is None or place in self.selected else [place]
        self._edit(
            f"Swap for {archetype_id}", lambda project: step_edits.swap_archetype(project, places, archetype_id), places
        )

    def move_to(self, gap: Place, *, copy: bool = False) -> None:
        places = step_edits.outermost(self.selected)
        self._edit(
            f"{'Copy' if copy else 'Move'} {counted(len(places), 'step')}",
            lambda project: step_edits.move_steps(project, places, gap, copy=copy),
            step_edits.landing(() if copy else places, gap, len(places)),
        )

    def shift(self, direction: int) -> None:
        """Move the selection one gap on or back: past a step, into or out of a repeat, or to the next group."""
        places = step_edits.outermost(self.selected)
        gaps = [gap for place, group in self._groups() for gap in step_edits.gaps(group, place)]
        if places:
            edge = places[0] if direction < 0 else place_after(places[-1])
            if 0 <= (index := gaps.index(edge) + direction) < len(gaps):
                self.move_to(gaps[index])

    def nudge(self, by: int) -> None:
        def change(project: Project) -> Project:
            for place in self.selected:
                step = project.at(place)
                present = getattr(step, amount_field(step))
                if isinstance(present, str):
                    raise MalformedError(f"'{present}' is a formula. Press Enter to edit it.")
                least = 0 if isinstance(step, Pause) else min(1, present)
                amount = max(least, tidy(present + by))
                project = put(project, (*place, amount_field(step)), amount)
            return project

        self._document.edit("Change count", change)

    def delete(self) -> None:
        if places := step_edits.outermost(self.selected):
            self._edit(
                f"Delete {counted(len(places), 'step')}", lambda project: step_edits.splice_steps(project, places), ()
            )
            group = step_edits.group_of(places[0])
            near = [place for place in self.places() if place <= places[0] and step_edits.contains(group, place)]
            self.select(near[-1:])

    def duplicate(self) -> None:
        if self.selected:
            last = step_edits.outermost(self.selected)[-1]
            self.move_to(place_after(last), copy=True)

    def repeat(self) -> None:
        if places := step_edits.outermost(self.selected):
            self._edit("Repeat steps", lambda project: step_edits.wrap_in_repeat(project, places), places[:1])
        else:
            self.add("Add repeat", [Repeat(repeat=2)])

    def unwrap(self) -> None:
        place = self.current
        if place and isinstance(self._document.project.at(place), Repeat):
            self._edit("Remove repeat", lambda project: step_edits.unwrap_repeat(project, place), ())

    def copy(self) -> bool:
        """The selection, or else the whole group, as an arrow list. False if it is refused."""
        try:
            steps = [self._document.project.at(place) for place in step_edits.as_one_order(self.selected)]
        except MalformedError as error:
            self._document.refused.emit(str(error))
            return False
        if steps := steps or list(self._group_steps()):
            self._copied_group = None
            self._put_on_clipboard(steps)
            self._bench.status_message.emit(f"Copied {counted(len(steps), 'step')}.")
        return True

    def copy_group(self) -> None:
        """The current group, to be pasted as a group. Other programs get its arrow list."""
        if groups := self.groups():
            self._copied_group = groups[self.group]
            self._put_on_clipboard(self._copied_group.steps)
            self._bench.status_message.emit(
                f"Copied {self.noun} {self.group + 1} with its timing. Paste it into any night."
            )

    def _put_on_clipboard(self, steps: Sequence[Step]) -> None:
        text = order_text(steps)
        self._copied = text, steps
        QApplication.clipboard().setText(text)

    def _paste_group(self, group: Group) -> None:
        if self._document.edit(f"Paste {self.noun}", lambda project: insert_group(project, self.owner, None, group)):
            self.group = len(self.groups()) - 1
            self.select([])

    def cut(self) -> None:
        if self.selected and self.copy():
            self.delete()

    def paste(self) -> None:
        text = QApplication.clipboard().text()
        copied_text, steps = self._copied
        try:
            if self._copied_group and text == copied_text:
                self._paste_group(self._copied_group)
            elif steps and text == copied_text:
                self.add(f"Paste {counted(len(steps), 'step')}", steps)
            elif not paste_waves(self._bench, self._widget, text):
                self._paste_text(text)
        except MalformedError as error:
            tell(self._widget, "Nothing was pasted.", str(error))

    def _paste_text(self, text: str) -> None:
        order = parse_order(self._document.project, text)
        steps = order.steps
        if order.open_ended:
            question = "This order repeats. How many times in all?"
            times, given = QInputDialog.getInt(self._widget, "Paste order", question, 2, 1, limits.SPAWNS_PER_NIGHT)
            if not given:
                return
            steps = (Repeat.from_data({"repeat": times, "steps": steps}),)
        if self.add("Paste order", steps) and order.left_out:
            self._bench.status_message.emit("Pasted, leaving out: " + "; ".join(order.left_out))
