"""Spawn orders as designers write them: 4 normals → 1 sprinter → 2 tanks."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from spawnwright.engine.formula import FormulaError
from spawnwright.engine.roster.stat_links import check_stat_syntax
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.model import limits
from spawnwright.model.errors import MalformedError
from spawnwright.model.names import name_key
from spawnwright.model.nights import Draw, Pause, Repeat, Spawn, Step
from spawnwright.model.project import Project
from spawnwright.model.separators import typed_number, typed_stat
from spawnwright.model.text import closest, number_text, slug, stat_text

_LONGEST = 200_000
_LONGEST_STEP = 300
_ARROWS = r"→|⟶|➔|➜|⇒|[-–—=]{1,2}>"
_SECONDS = r"(\d+(?:[.,]\d+)?) ?(?:s|secs?|seconds?)"
_SEPARATOR = re.compile(rf"({_ARROWS}|[;\n()]|,(?!(?<=\d,)\d+ ?s(?:ecs?|econds?)?\b))")
_PAUSE = re.compile(rf"(?:pause|wait|break) {_SECONDS}|{_SECONDS}(?: (?:pause|wait|break)\b.*)?", re.IGNORECASE)
_BRACED = re.compile(r"\{([^{}\n]*)\}")
_COUNT = r"(\d{1,9}|\{.\})"  # a formula is one character by now
_WITH_STATS = re.compile(r"(.+) with \{(.)\}", re.IGNORECASE)
_DRAW = re.compile(rf"draw {_COUNT} from floor (\d{{1,9}})(?: of (.+?))?((?: [+-]\S.*)?)", re.IGNORECASE)
_COUNT_FIRST = re.compile(rf"{_COUNT}(?: ?[x×*] | ?× ?|x(?=\w)| )(.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"(.+?)(?: [x*]| ?×) ?{_COUNT}", re.IGNORECASE)
_COUNT_IN_THE_NEXT_CELL = re.compile(rf"(?m)^[ \t]*(?!\d+ *\t)(?P<name>\S[^\t\n]*)\t[ \t]*(?P<count>{_COUNT})[ \t\r]*$")
_COLUMN_HEADS = re.compile(
    r"\s*((?:count|amount|qty) *\t[^\W\d]+|[^\W\d]+ *\t(?:count|amount|qty))\s*\n", re.IGNORECASE
)
_TIMES = re.compile(rf"{_COUNT} ?[x×*]", re.IGNORECASE)
_OPEN_END = re.compile(r"(?:\( ?repeat ?\)|(?<![\w ] )(?<!\w)repeat$)(.*)", re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"\n]|"")+)"')
_BARE_NAME = re.compile(r"(?!(?:x|s|secs?|seconds?)\b)\w[\w.'-]*(?: \w[\w.'-]*)*", re.IGNORECASE)
_FIRST_STAND_IN = 0xF0000  # private-use characters, which no id or tag may hold
_PUNCTUATION = ".…!?:_'‘’“”[]"
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))


@dataclass(frozen=True)
class Order:
    steps: tuple[Step, ...]
    open_ended: bool
    """It ended in "(repeat)" without saying how many times."""
    left_out: list[str]
    """Headings and remarks that are no part of the order."""


def _checked(text: str, stats: Collection[str] = ()) -> float | str:
    """A formula may read these stats."""
    stat = typed_stat(text)
    try:
        check_stat_syntax(stat, stats)
    except FormulaError as error:
        raise MalformedError(str(error)) from None
    return stat


class _Names:
    def __init__(self, project: Project) -> None:
        self._quoted: dict[int, str] = {}
        self._braced: dict[str, str] = {}
        self._project = project
        self._ids = {archetype.id for archetype in project.archetypes}
        self._by_id: dict[str, list[str]] = {}
        self._by_name: dict[str, list[str]] = {}
        self._by_words: dict[str, list[str]] = {}
        for archetype in project.archetypes:
            # An id made from the name says no more than the name: slime may be the id of Slime+.
            if archetype.id != slug(archetype.label):
                self._by_id.setdefault(name_key(archetype.id), []).append(archetype.id)
            self._by_name.setdefault(name_key(archetype.label), []).append(archetype.id)
            for words in {slug(archetype.id), slug(archetype.label)}:
                self._by_words.setdefault(words, []).append(archetype.id)

    def hide_quoted(self, text: str) -> str:
        """Put one character in place of each quoted name, so that nothing in it is read as punctuation."""

        def stand_in(match: re.Match[str]) -> str:
            code = _FIRST_STAND_IN + len(self._quoted)
            self._quoted[code] = match[1].replace('""', '"')
            return chr(code)

        return _QUOTED.sub(stand_in, text)

    def hide_braced(self, text: str) -> str:
        """Do the same for the formulas and stats inside braces."""

        def stand_in(match: re.Match[str]) -> str:
            code = _FIRST_STAND_IN + len(self._quoted)
            self._quoted[code] = self.shown(match[1])
            self._braced[chr(code)] = match[1]
            return "{" + chr(code) + "}"

        return _BRACED.sub(stand_in, text)

    def count(self, text: str) -> float | str:
        return int(text) if text.isdecimal() else _checked(self.shown(text.strip("{}")))

    def stats(self, stand_in: str) -> dict[str, float | str]:
        stats = {}
        for entry in filter(str.strip, self._braced.get(stand_in, stand_in).split(";")):
            name, equals, stat = entry.partition("=")
            if not equals:
                raise MalformedError("stats are written like {hp = 40 * n; speed = 1}.")
            stats[self.shown(name.strip())] = self.shown(stat)
        known = [*stat_names(self._project), *stats]
        return {name: _checked(stat, known) for name, stat in stats.items()}

    def shown(self, text: str) -> str:
        return text.translate(self._quoted)

    def find(self, name: str) -> list[str]:
        if name in self._ids:
            return [name]
        key = name_key(name)
        word = name_key(name.strip(_PUNCTUATION))
        singulars = [word.removesuffix(ending) + stem for ending, stem in _PLURALS if word.endswith(ending)]
        indexes = (self._by_id, self._by_name, self._by_words)
        matches = (known[form] for form in (key, word, *singulars) for known in indexes if form and form in known)
        return next(matches, [])

    def require(self, name: str) -> str:
        found = self.find(name)
        if len(found) > 1:
            raise MalformedError(f"'{name}' could be any of {', '.join(found[:5])}; write its id.")
        if not found:
            known = self._by_words
            word = slug(name)
            match = closest(word, known) or closest(word.removesuffix("s"), known)
            hint = f" Did you mean '{known[match][0]}'?" if match else ""
            raise MalformedError(f"there is no archetype '{name}'.{hint}")
        return found[0]


def parse_order(project: Project, text: str) -> Order:
    """Raises `MalformedError`, naming the step, for anything that would need a guess."""
    if len(text) > _LONGEST:
        raise MalformedError(f"The order is longer than the limit of {_LONGEST:,} characters.")
    left_out: list[str] = []
    names = _Names(project)
    lines = []
    open_ended = False
    if heads := _COLUMN_HEADS.match(text):
        left_out.append(" ".join(heads[1].split()))
        text = text[heads.end() :]
    hidden = names.hide_braced(names.hide_quoted(text))
    hidden = _COUNT_IN_THE_NEXT_CELL.sub(_count_first, hidden)
    for line in filter(None, (" ".join(line.split()) for line in hidden.splitlines())):
        if open_ended:
            raise MalformedError("More steps follow '(repeat)'. Paste the repeating part by itself.")
        line = re.sub(r"^[-*•] (?!>)|\*\*|`", "", line)
        heading = re.split(_ARROWS, line)[0].rpartition(":")[0]
        if heading and not _names_an_archetype(project, heading):
            left_out.append(heading)
            line = line[len(heading) + 1 :]
        if remark := _OPEN_END.search(line):
            open_ended = True
            line = line[: remark.start()]
            left_out.append(remark[1].strip(" —–-→>"))
        lines.append(line)
    steps = _steps(names, (token.strip() for token in _SEPARATOR.split("\n".join(lines))))
    if not steps:
        raise MalformedError("There is no order here. Write one like: 4 normals → 1 sprinter → 2 tanks")
    return Order(steps, open_ended, [names.shown(words) for words in left_out if words])


def _count_first(cells: re.Match[str]) -> str:
    """Grunt<TAB>8 is 8 Grunt, but Grunt x<TAB>8 already says so."""
    return cells[0] if cells["name"].endswith((" x", "×", "*")) else f"{cells['count']} {cells['name']}"


def _names_an_archetype(project: Project, heading: str) -> bool:
    # Ids such as "mod:tank" hold a colon too.
    start = heading.split(" ")[-1] + ":"
    return any(archetype.id.startswith(start) for archetype in project.archetypes)


def _steps(names: _Names, tokens: Iterator[str]) -> tuple[Step, ...]:
    levels: list[tuple[float | str, list[Step]]] = [(1, [])]
    times = None
    position = 0
    for token in filter(None, tokens):
        position += not _SEPARATOR.fullmatch(token)
        try:
            if (token == "(") != (times is not None):
                raise MalformedError("a repeat is written like 3x (2 normals → 1 tank).")
            if times is not None:
                levels.append((times, []))
                times = None
                if len(levels) > limits.NESTED_REPEATS + 1:
                    raise MalformedError(f"repeats are nested past the limit of {limits.NESTED_REPEATS}.")
            elif token == ")":
                if len(levels) == 1:
                    raise MalformedError("this closing bracket has no opening bracket.")
                count, steps = levels.pop()
                levels[-1][1].append(Repeat.from_data({"repeat": count, "steps": steps}))
            elif match := _TIMES.fullmatch(token):
                times = names.count(match[1])
            elif not _SEPARATOR.fullmatch(token):
                levels[-1][1].append(_step(names, token))
        except MalformedError as error:
            raise MalformedError(f"Step {position}, '{names.shown(token)[:60]}': {error}") from None
    if len(levels) > 1 or times is not None:
        raise MalformedError("The last repeat is unfinished; it is written like 3x (2 normals → 1 tank).")
    return tuple(levels[0][1])


def _step(names: _Names, text: str) -> Step:
    if len(text) > _LONGEST_STEP:
        raise MalformedError("it is too long to be one step.")
    if match := _PAUSE.fullmatch(text.strip("[].")):
        return Pause.from_data({"pause": typed_number(match[1] or match[2])})
    if match := _DRAW.fullmatch(text):
        tags = re.split(r" (?=[+-])", match[4])[1:]
        filters = {
            field: chosen
            for field, sign in (("required_tags", "+"), ("excluded_tags", "-"))
            if (chosen := [names.shown(tag[1:]) for tag in tags if tag[0] == sign])
        }
        table = {"table": names.shown(match[3])} if match[3] else {}
        return Draw.from_data({"draw": names.count(match[1]), "floor": int(match[2]), **table, **filters})
    own_stats = {}
    if match := _WITH_STATS.fullmatch(text):
        text = match[1]
        own_stats["stats"] = names.stats(match[2])
    count = "1"
    name = text
    if match := _COUNT_FIRST.fullmatch(text):
        count, name = match.groups()
    elif match := _COUNT_LAST.fullmatch(text):
        name, count = match.groups()
    return Spawn.from_data({"spawn": names.require(names.shown(name)), "count": names.count(count), **own_stats})


def _name_text(name: str) -> str:
    """An id or tag, in quotes if it could be misread."""
    return name if _BARE_NAME.fullmatch(name) else '"' + name.replace('"', '""') + '"'


def _braced(text: str) -> str:
    return "{" + text.replace("\n", " ") + "}"


def _count_text(count: int | str) -> str:
    return str(count) if isinstance(count, int) else _braced(count)


def step_text(step: Step) -> str:
    if isinstance(step, Spawn):
        stats = "; ".join(f"{_name_text(name)} = {stat_text(stat)}" for name, stat in step.stats.items())
        return f"{_count_text(step.count)} {_name_text(step.spawn)}" + (f" with {_braced(stats)}" if stats else "")
    if isinstance(step, Pause):
        return f"pause {number_text(step.pause)}s"
    if isinstance(step, Repeat):
        return f"{_count_text(step.repeat)}x ({order_text(step.steps)})"
    filters = [f"+{_name_text(tag)}" for tag in step.required_tags]
    filters += [f"-{_name_text(tag)}" for tag in step.excluded_tags]
    table = f" of {_name_text(step.table)}" if step.table else ""
    return " ".join([f"draw {_count_text(step.draw)} from floor {step.floor}{table}", *filters])


def order_text(steps: Iterable[Step]) -> str:
    return " → ".join(map(step_text, steps))
