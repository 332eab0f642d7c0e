"""Choosing what each night is about, given what the nights around it are about."""

import math
import statistics
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from spawnwright.analysis.siege.makeup import night_makeup
from spawnwright.analysis.tuning.changes import with_night
from spawnwright.analysis.tuning.writing import themes
from spawnwright.analysis.tuning.writing.cast import BOSS_EVERY, Enemy, Role, cast_of, first_nights
from spawnwright.analysis.tuning.writing.themes import MOST, THEMES, Recipe, Size
from spawnwright.engine.rng import Mulberry32, substream
from spawnwright.model.nights import Night
from spawnwright.model.project import Project

_REMEMBERED = 6
"""In nights. A theme or an enemy that has not led for so long is as fresh as can be."""
_CHANCE = 2
"""How many nights of freshness luck is worth."""
_RISE = 1.15
"""A first guess at a night's hp, from that of the night before."""
_FIRST_BUDGET = 12
"""In light enemies."""
_FASTEST_GROWTH = 1.2
_THRIFT = 0.5
_HARM = 0.15
_NIGHTS_HARMED = 5
_FAILURES = 2
_MOST_BOSSES = 3
_MOST_NEWCOMERS = 6
_BACKINGS = 2
_THEMES_TRIED = 3
_SPECIAL = (themes.NEW, themes.BOSS)


def is_empty(project: Project, number: int) -> bool:
    makeup = night_makeup(project, number)
    return number <= project.night_count and not (makeup.heads or makeup.trouble)


def _heaviest(recipes: list[Recipe]) -> Recipe:
    return max(recipes, key=lambda each: sum(part.hp * part.allowed for part in each.parts))


class _Lead(NamedTuple):
    """What a night is about."""

    theme: str
    star: str


@dataclass(frozen=True)
class Draft:
    """A recipe for one night, at every size."""

    number: int
    recipe: Recipe
    sizes: list[Size]
    start: int
    """The index of the likeliest size."""
    blank: Night
    budget: float
    """Of hp. A night that needs much more is worth writing in another way."""
    context: object
    """All that the choice of the recipe rested on."""
    nights_after: int

    @property
    def cast(self) -> object:
        return self.number, self.recipe.theme, self.recipe.enemies

    @property
    def is_in_the_finale(self) -> bool:
        """Then the gold that it pays hardly matters."""
        return self.nights_after < 2

    @property
    def is_special(self) -> bool:
        """Whether it brings a newcomer or a boss, which another kind of night should not push out."""
        return self.recipe.theme in _SPECIAL and not self.recipe.is_last_resort

    def night(self, size: Size) -> Night:
        return self.blank.changed(groups=self.recipe.groups(size), name=self.blank.name or self.recipe.name)


class _Choice:
    """The recipes for one night, the most fitting first."""

    def __init__(self, project: Project, number: int, leads: dict[int, _Lead], rng: Mulberry32) -> None:
        self._project = project
        self._number = number
        self._leads = leads
        self._cast = cast_of(project, number)
        self._rng = rng
        self._luck = {enemy.id: _CHANCE * rng.random() for enemy in self._cast}
        earlier = [night_makeup(project, each) for each in range(1, number)]
        self._last_came = {name: night for night, makeup in enumerate(earlier, 1) for name in makeup.counts}
        self.last_night = frozenset(earlier[-1].counts if earlier else ())
        self._times_come = Counter(name for makeup in earlier for name in makeup.counts)
        self._tonight = [enemy for enemy in self._cast if enemy.entry.may_come(number)]
        self.known = [each for each in self._tonight if each.id in self._last_came and each.role is not Role.BOSS]
        recent = sorted(makeup.hp for makeup in earlier[-3:] if makeup.hp)
        self.likely_hp = _RISE * recent[len(recent) // 2] if recent else 8 * self._tonight[0].hp

    @property
    def budget(self) -> float:
        """Of hp. It grows evenly from a handful of the lightest to half of all that the heaviest could bring."""
        others = [enemy for enemy in self._cast if enemy.role is not Role.BOSS] or self._cast
        first = _FIRST_BUDGET * statistics.median_low(enemy.hp for enemy in others[:3])
        last = max(first, max(min(MOST, each.entry.max_count or MOST) * each.hp for each in others) / 2)
        growth = min(_FASTEST_GROWTH, (last / first) ** (1 / max(1, self._project.night_count - 1)))
        return float(first * growth ** (self._number - 1))

    def _can_carry(self, enemy: Enemy, share: float) -> bool:
        return min(MOST, enemy.entry.max_count or MOST) * enemy.hp >= share * self.likely_hp

    def _backings(self, *besides: Enemy | None, share: float = 1) -> list[Enemy]:
        """Who could make up the rest of a night: those who have been away longest, and at last the heaviest."""
        others = [enemy for enemy in self.known if enemy not in besides and enemy.role is not Role.HEALER]
        walkers = [enemy for enemy in others if enemy.role is not Role.FLYER] or others
        able = [enemy for enemy in walkers if self._can_carry(enemy, share) and 2 * enemy.hp <= share * self.likely_hp]
        able.sort(key=lambda enemy: max(self._last_came[enemy.id], self._number - _REMEMBERED) + self._luck[enemy.id])
        return list({enemy.id: enemy for enemy in [*able[:_BACKINGS], *walkers[-1:]]}.values())

    def _introductions(self, newcomers: list[Enemy]) -> Iterator[Recipe]:
        for backing in self._backings() or [None]:  # type: ignore[list-item]
            yield themes.introduction(newcomers, backing)

    def _boss_nights(self, boss: Enemy) -> Iterator[Recipe]:
        most = min(boss.entry.max_count or _MOST_BOSSES, _MOST_BOSSES, self._times_come[boss.id] + 1)
        for count in range(most, 0, -1):
            for escort in self._backings(share=0.6) or [None]:  # type: ignore[list-item]
                lighter = [each for each in self._backings(escort, share=0.2) if escort and each.hp < escort.hp]
                yield themes.boss_night(boss, count, next(iter(lighter), None), escort)

    def _is_due(self, boss: Enemy, first_night: int) -> bool:
        nights_left = self._project.night_count - self._number
        is_overdue = boss.id not in self._last_came and self._number > first_night and nights_left > 2
        is_its_turn = nights_left % BOSS_EVERY == 0 or is_overdue
        has_rested = self._number - self._last_came.get(boss.id, -BOSS_EVERY) > 2
        may_begin = boss.entry.from_night > 1 or self._number >= first_night
        return bool(self.known) and may_begin and (boss.entry.every > 1 or (is_its_turn and has_rested))

    def _freshness(self, lead: _Lead, star: Enemy) -> float:
        def rest(place: int) -> int:
            led = (abs(self._number - night) for night, other in self._leads.items() if other[place] == lead[place])
            nights = min(_REMEMBERED, min(led, default=_REMEMBERED))
            return nights if nights > 1 else -2 * _REMEMBERED * (2 - nights)

        matters = self._can_carry(star, 0.2) and 3 * star.hp <= self.likely_hp
        return rest(0) + rest(1) + _CHANCE * self._rng.random() - (0 if matters else _REMEMBERED)

    def _ordinary(self) -> Iterator[Recipe]:
        """Each of the freshest themes in its likeliest form, and then in its heaviest."""
        forms: list[list[Recipe]] = []
        walkers = [enemy for enemy in self.known if enemy.role is not Role.FLYER]
        for star in self.known:
            backings = self._backings(star, share=0.4 if self._can_carry(star, 0.8) else 1)
            for theme in themes.themes_of(star, (walkers or self.known)[0]):
                is_alone = self._can_carry(star, 2) and star.role is not Role.HEALER and len(self.known) < 3
                options = [None] * (is_alone or not backings) + backings
                forms.append([themes.themed(theme, star, backing) for backing in options])
        for heavy in self._backings(share=0.6):
            if lighter := [each for each in self._backings(heavy, share=0.2) if each.hp <= heavy.hp]:
                rest = [each for each in self.known if each not in (heavy, lighter[0]) and each.hp <= heavy.hp]
                last = min(rest, key=lambda each: self._last_came[each.id] + self._luck[each.id], default=None)
                forms.append([themes.mixed(lighter[0], heavy, last)])
        # Under another name, the same enemies as last night would still feel the same.
        fresh = ([each for each in form if each.enemies != self.last_night] for form in forms)
        if len(self.known) > 2:
            forms = list(filter(None, fresh))
        forms.sort(key=lambda form: -self._freshness(_Lead(form[0].theme, form[0].star.id), form[0].star))
        for form in forms[:_THEMES_TRIED]:
            yield from form[:1] + form[1:][-1:]

    def recipes(self, *, is_thrifty: bool) -> list[Recipe]:
        """An enemy comes on the first night that the pool gives it. Those without one come one at a time."""
        first = first_nights(self._cast, self._project.night_count)
        unknown = [enemy for enemy in self._tonight if enemy.id not in self._last_came]
        promised = [enemy for enemy in unknown if enemy.entry.from_night == self._number > 1]
        waiting = sorted((enemy for enemy in unknown if enemy.role is not Role.BOSS), key=lambda each: first[each.id])
        due = [each for each in waiting if each.entry.from_night > 1 or first[each.id] <= self._number]
        bosses = [each for each in self._tonight if each.role is Role.BOSS and self._is_due(each, first[each.id])]
        if len(promised) == 1 and promised[0].role is Role.BOSS:
            recipes = list(self._boss_nights(promised[0]))
        elif promised or not self.known:
            recipes = list(self._introductions(promised[:_MOST_NEWCOMERS] or waiting[:1] or self._tonight[:1]))
        else:
            boss = min(bosses, key=lambda each: self._last_came.get(each.id, 0), default=None)
            special = self._boss_nights(boss) if boss else self._introductions(due[:1]) if due else ()
            recipes = [*special, *self._ordinary()]
        # Against splash, enemies may do more harm by keeping apart.
        splash = max((tower.splash for tower in self._project.towers_here if not tower.upgrade_only), default=0)
        spread = [replace(each, gap=1.05 * splash) for each in recipes if 1.05 * splash > each.gap]
        if is_thrifty:
            recipes = [each.hurried() for each in recipes]
        return [each for pair in zip(spread, recipes, strict=True) for each in pair] if spread else recipes

    def last_resorts(self, recipes: list[Recipe]) -> list[Recipe]:
        """Where all else is too easy: hordes, and as many bosses as it takes. The last night keeps its boss."""
        special = [each for each in recipes if each.theme in _SPECIAL]
        hordes = [_heaviest(special or recipes).as_a_horde()]
        if not special:
            hordes += [each.as_a_horde() for each in recipes if each.theme == themes.AIR][:1]
        boss = next((each for each in reversed(self._tonight) if each.role is Role.BOSS), None)
        if boss is None or boss.id not in self._last_came:
            return hordes
        rush = themes.boss_rush(boss, next(iter(self._backings()[-1:]), None))
        if self._number == self._project.night_count:
            return [rush, *hordes]
        is_beside_a_boss = self._number + 1 == self._project.night_count or any(
            lead.theme == themes.BOSS for night, lead in self._leads.items() if abs(night - self._number) == 1
        )
        if not is_beside_a_boss:
            return [*hordes, rush]
        plain = (each for each in recipes if each.theme not in (*_SPECIAL, themes.MIXED, themes.HEALERS))
        return hordes + [themes.assault(each, boss) for each in plain][:1]


class Writer:
    def __init__(self, base: Project, numbers: Collection[int], version: int) -> None:
        self._base = base
        self._seed = substream(base.seed, version)
        self.numbers = {
            number
            for number in numbers
            if not base.night(number).locked and any(each.entry.may_come(number) for each in cast_of(base, number))
        }
        """Of the nights that it can write."""
        self._thrift = 1.0
        self._failures: Counter[object] = Counter()
        self.settled: dict[int, tuple[Draft, Size]] = {}
        """By night, what was last chosen."""

    def _lead(self, project: Project, number: int) -> _Lead:
        """Of a night that it did not write: by its name, or else by who has most of its hp."""
        counts = night_makeup(project, number).counts
        cast = [enemy for enemy in cast_of(project, number) if counts[enemy.id]]
        theme, label = themes.read_name(project.night(number).name)
        star = max(cast, key=lambda enemy: (enemy.label == label, counts[enemy.id] * enemy.hp), default=None)
        return _Lead(theme, star.id if star else "")

    def _leads(self, number: int) -> dict[int, _Lead]:
        """Of the nights before, of the next if that stays, and of the version that is to be replaced."""
        leads = {}
        for night in range(max(1, number - _REMEMBERED), min(number + 1, self._base.night_count) + 1):
            if night < number and night in self.settled:
                recipe = self.settled[night][0].recipe
                leads[night] = _Lead(recipe.theme, recipe.star.id)
            elif night == number or night not in self.numbers:
                leads[night] = self._lead(self._base, night)
        return leads

    def _blank(self, number: int) -> Night:
        """A name of the designer's stays."""
        night = self._base.night(number)
        name = "" if themes.read_name(night.name)[0] in THEMES else night.name
        is_scaled = self._base.campaign.count_factor != 1  # written counts are to be the ones that come
        has_rules = len(self._base.night_groups(number)) > len(night.groups)
        return night.changed(
            name=name,
            plan={},
            count_factor=1 if is_scaled else None,
            delay_factor=1,
            skip_rules=night.skip_rules or has_rules,
        )

    def drafts(self, project: Project, number: int) -> list[Draft]:
        """In the order in which to try them. `project` has the earlier nights as they will be."""
        leads = self._leads(number)
        choice = _Choice(project, number, leads, Mulberry32(substream(self._seed, number)))
        recipes = choice.recipes(is_thrifty=self.is_thrifty)
        replaced = frozenset(night_makeup(self._base, number).counts), leads[number].theme
        others = [each for each in recipes if (each.enemies, each.theme) != replaced]
        # A newcomer or a boss stays, even where there is only one way to bring it.
        if others and (others[0].theme in _SPECIAL) == (recipes[0].theme in _SPECIAL):
            recipes = others
        recipes += choice.last_resorts(recipes)
        context = leads.get(number - 1), choice.last_night, [enemy.id for enemy in choice.known]
        hp = choice.likely_hp
        budget = choice.budget * self._thrift
        # The planners have been looking ahead at the last sweep's recipe, so it stays if it can.
        if number in self.settled and self.settled[number][0].context == context:
            draft, size = self.settled[number]
            hp = draft.recipe.hp(size)
            # A boss or a newcomer that was too hard then gets another try.
            ordinary = [index for index, each in enumerate(recipes) if each.theme not in _SPECIAL]
            recipes.insert(0 if draft.recipe.theme in _SPECIAL else min(ordinary, default=0), draft.recipe)
        last = self.settled.get(number)
        nights_after = project.night_count - number
        drafts: list[Draft] = []
        for recipe in recipes:
            sizes = recipe.sizes(budget)
            if (recipe.enemies, recipe.theme) == replaced:
                sizes = [size for size in sizes if recipe.groups(size) != self._base.night(number).groups] or sizes
            start = min(range(len(sizes)), key=lambda index: abs(math.log(recipe.hp(sizes[index]) / hp)))
            if last and last[0].recipe == recipe:
                if last[1] not in sizes:
                    sizes.insert(start, last[1])
                start = sizes.index(last[1])
            if not any((each.recipe.parts, each.sizes) == (recipe.parts, sizes) for each in drafts):
                drafts.append(Draft(number, recipe, sizes, start, self._blank(number), budget, context, nights_after))
        return drafts

    @property
    def is_thrifty(self) -> bool:
        return self._thrift < 1

    def harm_of(self, draft: Draft, size: Size) -> float:
        """Where the defence outgrows the pool, about how many later targets are lost by the gold that a night pays."""
        if not self.is_thrifty:
            return 0
        return _HARM * min(_NIGHTS_HARMED, draft.nights_after) * math.log1p(draft.recipe.gold(size))

    def economise(self) -> bool:
        """Write the nights with fewer enemies from now on, so that they pay less. False if it cannot go further."""
        if self._thrift <= _THRIFT**2:
            return False
        self._thrift *= _THRIFT
        self.settled = {number: (replace(draft, context=None), size) for number, (draft, size) in self.settled.items()}
        return True

    def promised(self, number: int) -> Enemy | None:
        """The newcomer or boss that a written night is about, if there could be no fewer enemies beside it."""
        draft, size = self.settled[number]
        parts = draft.recipe.parts
        is_least = all(amount.times <= part.counts[0] for part, amount in zip(parts, size, strict=True))
        return draft.recipe.star if draft.is_special and len(parts) > 1 and is_least else None

    def is_settled(self, draft: Draft) -> bool:
        """Whether the last sweep chose this recipe."""
        settled, _ = self.settled[draft.number]
        return (settled.recipe, settled.context) == (draft.recipe, draft.context)

    def note_failure(self, number: int) -> None:
        """The night as it is settled has not met its targets against planners who saw it coming."""
        self._failures[self.settled[number][0].cast] += 1

    def promising(self, drafts: list[Draft]) -> list[Draft]:
        """Planners may answer every size of a recipe with the wrong defence, so one that keeps failing gives way."""
        others = [each for each in drafts if self._failures[each.cast] < _FAILURES]
        can_give_way = others and not others[0].recipe.is_last_resort and others[0].is_special == drafts[0].is_special
        return others if can_give_way else drafts

    def still_suits(self, project: Project, number: int) -> bool:
        """Whether a night's recipe was chosen for the nights before it as they now are."""
        return any(map(self.is_settled, self.drafts(project, number)))

    def settle(self, draft: Draft, size: Size) -> None:
        self.settled[draft.number] = draft, size

    def sketch(self, project: Project) -> Project:
        """With a guess at each night, for the planners to look ahead at."""
        for number in sorted(self.numbers):
            draft = self.drafts(project, number)[0]
            self.settle(replace(draft, context=None), draft.sizes[draft.start])
            project = with_night(project, number, draft.night(draft.sizes[draft.start]))
        return project
