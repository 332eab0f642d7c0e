"""What an import is asked to do, and what it would do: the same for every kind of table."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace

from spawnwright.model.errors import MalformedError
from spawnwright.model.imports import ImportChoices, Repeats, Upgrades
from spawnwright.model.project import Project
from spawnwright.storage.sheets.cells.columns import ImportChange
from spawnwright.storage.sheets.cells.sheet import SkippedRow
from spawnwright.storage.sheets.cells.tree import Node

NO_COLUMN = "none"
"""Mapped to a field, it says that no column holds it."""
STATED = 0.78
SURE = 0.75
EVEN = 0.5
MAYBE = 0.3
"""How likely a table is to be of some kind. A roster is at most `EVEN`."""


@dataclass(frozen=True)
class Options:
    """A designer's choices. Whatever is None is guessed or asked about."""

    kind: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    mapping: tuple[tuple[str, str], ...] = ()
    """A column's header or letter, and its field. An empty field ignores it; a column named twice feeds both."""
    repeats: Repeats | None = None
    table: str | None = None
    """The id of the spawn table to fill; None is the main one."""
    upgrades: Upgrades | None = None
    per_second: int | None = None
    per_tile: int | None = None
    """How many of the file's units make a second, and a tile."""

    @classmethod
    def of(cls, saved: ImportChoices) -> "Options":
        return cls(**{each.name: getattr(saved, each.name) for each in fields(cls)})


@dataclass(frozen=True)
class Answer:
    label: str
    options: Options
    """The options with which to import again."""


def column_answers(options: Options, header: str, meanings: dict[str, str]) -> tuple[Answer, ...]:
    """An answer for each label, which maps the column to that label's field."""
    return tuple(
        Answer(label, replace(options, mapping=(*options.mapping, (header, target))))
        for label, target in meanings.items()
    )


@dataclass(frozen=True)
class Question:
    text: str
    answers: tuple[Answer, ...]
    advice: str = ""
    """How to answer on the command line."""


class OpenQuestionError(MalformedError):
    """Nothing can be imported until a question is answered. The advice is for the command line."""

    def __init__(self, question: Question, advice: str) -> None:
        super().__init__(f"{question.text} {advice}")
        self.question = question
        self.advice = advice


def flags_between(before: Options, after: Options) -> str:
    """What a command must add to get from the first options to the second."""
    flags = [f"--map {shlex.quote(f'{name}={to or NO_COLUMN}')}" for name, to in after.mapping[len(before.mapping) :]]
    for name, value in vars(after).items():
        if name != "mapping" and value != getattr(before, name):
            flags.append(f"--{'as' if name == 'kind' else name.replace('_', '-')} {shlex.quote(str(value))}")
    return " ".join(flags)


def asking(options: Options, text: str, answers: Iterable[Answer]) -> OpenQuestionError:
    """Its advice gives the flags that each answer adds to these options."""
    question = Question(text, tuple(answers))
    lines = [f"\n  {flags_between(options, answer.options)}  ({answer.label})" for answer in question.answers]
    return OpenQuestionError(question, f"Add one of these:{''.join(lines)}")


@dataclass(frozen=True)
class ColumnUse:
    letter: str
    header: str
    fields: tuple[str, ...]
    """Empty for a column that is ignored."""
    sample: tuple[str, ...] = ()
    node: Node | None = field(default=None, compare=False)
    """Its place in the outline of a JSON file."""

    @property
    def title(self) -> str:
        if self.node:
            return self.header[:80]
        return f"column {self.letter}" + (f" ({self.header[:40]})" if self.header else "")

    @property
    def reading(self) -> str:
        return self.title if self.fields == (self.header,) else f"{self.title} as {' and '.join(self.fields)}"


@dataclass(frozen=True)
class ImportPlan:
    project: Project
    added: list[str]
    """The ids of the archetypes that are added."""
    changes: list[ImportChange]
    remarks: list[str] = field(default_factory=list)
    """What the columns, skipped rows and questions do not already say."""
    columns: list[ColumnUse] = field(default_factory=list)
    skipped: list[SkippedRow] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    """Guesses that may be wrong. They do not stop the import."""
    kind: str = ""
    summary: str = ""
    """What happens, where a count of archetypes and values would not say it: "Replaces 3 nights"."""
    names_levels: bool = False
    """The table says into which levels it goes."""

    @property
    def ignored(self) -> list[str]:
        """Of a tree, only the top of each part that is left out."""
        read = {step for use in self.columns if use.fields and use.node for step in use.node.way}
        return [
            use.title
            for use in self.columns
            if not use.fields and (use.header or use.sample)
            if not use.node or (use.node not in read and (use.node.parent in read or not use.node.depth))
        ]

    @property
    def decides_colours(self) -> bool:
        """Whether the sheet has a say in colours, so that the next import would clear any that it left blank."""
        return self.kind == "project" or any("colour" in use.fields for use in self.columns)

    @property
    def notes(self) -> list[str]:
        """The whole account, in sentences."""
        read = [use.reading for use in self.columns if use.fields]
        lists = {"Read": read, "Ignored": self.ignored}
        return [
            *self.remarks,
            *(f"{verb} {', '.join(items)}." for verb, items in lists.items() if items),
            *(row.note for row in self.skipped),
            *(f"{question.text} {question.advice}".strip() for question in self.questions),
        ]
