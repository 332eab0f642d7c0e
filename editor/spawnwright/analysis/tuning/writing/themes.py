"""The kinds of night that are written. Each is a recipe, which gives groups for any size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from spawnwright.analysis.tuning.writing.cast import Enemy, Role
from spawnwright.model.nights import Group, Pause, Repeat, Spawn, Step

NEW, BOSS, MIXED, ASSAULT = "New enemy", "Boss", "Mixed", "Assault"
SWARM, RUSH, MARCH, ARMOUR, AIR, BROOD, HEALERS = "Swarm", "Rush", "March", "Armour", "Air raid", "Brood", "Healers"
THEMES = (NEW, BOSS, MIXED, ASSAULT, SWARM, RUSH, MARCH, ARMOUR, AIR, BROOD, HEALERS)

_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120)
_DELAYS = (0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.3, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0)
MOST = 40
"""Of one enemy in a night, unless nothing less will do."""
_BREATH = 3.0
"""In seconds, between groups and between bursts."""
_USUAL_GAP = 0.4
_A_FEW = 5
_LEAST_ESCORT = 0.5
"""As a share of the budget."""
_THRIFT = 0.8
"""Every enemy pays for towers, so enemies that add nothing to the threat would make the campaign run away."""
_HURRIED = 0.35
_GROWTH = 1.06
"""From one size to the next."""


def read_name(name: str) -> tuple[str, str]:
    """The theme and the star's label, as `Recipe.name` gives them."""
    theme, _, rest = name.partition(" (")
    return theme, rest.removesuffix(")")


def _nearest(options: Sequence[float], value: float) -> float:
    return min(options, key=lambda option: max(option / value, value / option))


class Amount(NamedTuple):
    times: int
    delay: float


@dataclass(frozen=True)
class Part:
    """A group: its pattern, as many times as its share of the night's hp makes."""

    name: str
    pattern: tuple[tuple[Enemy, int], ...]
    share: float
    seconds: float = 14
    """That it should take, so that more enemies also come closer together."""
    least: int = 2
    most: int = MOST
    """Times, in each burst."""
    bursts: int = 1
    closest: float = _DELAYS[0]
    """The shortest delay."""
    pause: float = _BREATH

    @cached_property
    def hp(self) -> float:
        """Of its pattern, once in each burst."""
        return self.bursts * sum(enemy.hp * count for enemy, count in self.pattern)

    @cached_property
    def heads(self) -> int:
        """Of its pattern, once in each burst."""
        return self.bursts * sum(count for _, count in self.pattern)

    @cached_property
    def allowed(self) -> int:
        """Times, by the pool's limits too."""
        limits = [limit // (count * self.bursts) for enemy, count in self.pattern if (limit := enemy.entry.max_count)]
        return min([self.most, *limits])

    @cached_property
    def counts(self) -> list[int]:
        return [count for count in _COUNTS if min(self.least, self.allowed) <= count <= self.allowed]

    @property
    def delays(self) -> list[float]:
        """The longest first. Only bosses come more than two seconds apart."""
        longest = _DELAYS[-1] if self.pattern[0][0].role is Role.BOSS else 2
        return [delay for delay in reversed(_DELAYS) if self.closest <= delay <= longest]

    def amount(self, strength: float, night_hp: float, gap: float) -> Amount:
        """As close together as in a night with `strength` hp, and as many as in one with `night_hp`."""
        if all(enemy.role is Role.FLYER for enemy, _ in self.pattern):  # which splash seldom reaches
            gap = min(gap, _USUAL_GAP)
        closest = max(self.closest, gap / max(enemy.speed for enemy, _ in self.pattern))
        delays = [delay for delay in _DELAYS if closest <= delay <= max(2, self.closest)] or [2.0]
        times = _nearest(self.counts, night_hp * self.share / self.hp)
        return Amount(int(times), _nearest(delays, self.seconds * self.hp / (strength * self.share * self.heads)))

    def group(self, amount: Amount, *, is_first: bool) -> Group:
        steps: tuple[Step, ...] = tuple(Spawn(spawn=enemy.id, count=count) for enemy, count in self.pattern)
        if len(steps) == 1:
            steps = (Spawn(spawn=self.pattern[0][0].id, count=amount.times),)
        elif amount.times > 1:
            steps = (Repeat(repeat=amount.times, steps=steps),)
        if self.bursts > 1:
            steps = (Repeat(repeat=self.bursts, steps=(*steps, Pause(pause=_BREATH))),)
        return Group(name=self.name, delay=amount.delay, steps=steps).changed(pause=0 if is_first else self.pause)


Size = tuple[Amount, ...]


@dataclass(frozen=True)
class Recipe:
    theme: str
    star: Enemy
    parts: tuple[Part, ...]
    gap: float = _USUAL_GAP
    """The least distance between enemies, in tiles."""
    is_last_resort: bool = False

    @property
    def name(self) -> str:
        return self.theme if self.theme in (MIXED, ASSAULT) else f"{self.theme} ({self.star.label})"

    @property
    def enemies(self) -> frozenset[str]:
        return frozenset(enemy.id for part in self.parts for enemy, _ in part.pattern)

    def hp(self, size: Size) -> float:
        return sum(part.hp * amount.times for part, amount in zip(self.parts, size, strict=True))

    def gold(self, size: Size) -> float:
        each = (part.bursts * sum(enemy.gold * count for enemy, count in part.pattern) for part in self.parts)
        return sum(gold * amount.times for gold, amount in zip(each, size, strict=True))

    def sizes(self, budget: float) -> list[Size]:
        """From the easiest to the hardest. Past the `budget` of hp, mainly the heaviest part grows."""
        growing = [part for part in self.parts if part.allowed > _A_FEW] or self.parts
        heaviest = max(growing, key=lambda part: max(enemy.hp for enemy, _ in part.pattern))
        strength = min(part.hp * part.least / part.share for part in self.parts) / 2
        if self.theme == BOSS and heaviest.allowed > _A_FEW and not self.is_last_resort:
            # A boss that is hard enough by itself still comes with a proper escort.
            strength = max(strength, min(_LEAST_ESCORT * budget, heaviest.hp * heaviest.allowed))
        strongest = 3 * max(part.hp * part.allowed / part.share for part in self.parts)
        sizes: dict[Size, None] = {}
        while strength < strongest:
            thrifty = strength * min(1, budget / strength) ** _THRIFT
            amounts = (
                part.amount(strength, strength if part is heaviest else thrifty, self.gap) for part in self.parts
            )
            sizes[tuple(amounts)] = None
            strength *= _GROWTH
        return list(sizes)

    def ladders(self, size: Size) -> list[list[Size]]:
        """Each changes one number of a size, from easy to hard. Delays come first, since they pay no gold."""
        by_delay = []
        by_count = []
        for index, (part, amount) in enumerate(zip(self.parts, size, strict=True)):
            before, after = size[:index], size[index + 1 :]
            is_alone = amount.times * part.heads <= 1
            delays = [amount.delay] if is_alone else sorted({*part.delays, amount.delay}, reverse=True)
            by_delay.append([(*before, amount._replace(delay=delay), *after) for delay in delays])
            by_count.append([(*before, amount._replace(times=times), *after) for times in part.counts])
        return by_delay + by_count

    def groups(self, size: Size) -> tuple[Group, ...]:
        amounts = enumerate(zip(self.parts, size, strict=True))
        return tuple(part.group(amount, is_first=not index) for index, (part, amount) in amounts)

    def hurried(self) -> "Recipe":
        """Fewer enemies in less time are as much of a threat, and pay the player less."""
        parts = tuple(replace(part, seconds=_HURRIED * part.seconds) for part in self.parts)
        return replace(self, parts=parts, gap=_USUAL_GAP / 2)

    def as_a_horde(self) -> "Recipe":
        """With many more of those that have no small number by design."""
        grown = (replace(part, most=3 * part.most) if part.most >= MOST / 4 else part for part in self.parts)
        return replace(self, parts=tuple(grown), is_last_resort=True)


def _alone(name: str, enemy: Enemy, share: float, **shape: float) -> Part:
    return Part(name, ((enemy, 1),), share, **shape)  # type: ignore[arg-type]


def _is_big(enemy: Enemy) -> bool:
    return enemy.role in (Role.BOSS, Role.HEAVY, Role.PARENT, Role.HEALER)


def introduction(newcomers: Sequence[Enemy], backing: Enemy | None) -> Recipe:
    """A few of each, alone and well apart, so that the player can see what they do."""
    if backing is None and len(newcomers) == 1:
        return Recipe(NEW, newcomers[0], (_alone("First sight", newcomers[0], 1, seconds=10, most=12, least=3),))
    parts = [
        _alone(
            "First sight",
            enemy,
            0.4,
            seconds=6,
            least=1 if _is_big(enemy) else 2,
            most=3 if _is_big(enemy) else _A_FEW,
            closest=1,
        )
        for enemy in newcomers
    ]
    if backing:
        parts.append(_alone("Main body", backing, 0.6, pause=5, seconds=12))
    return Recipe(NEW, newcomers[0], tuple(parts))


def boss_night(boss: Enemy, count: int, vanguard: Enemy | None, escort: Enemy | None) -> Recipe:
    parts = [_alone("Vanguard", vanguard, 0.35, seconds=10, least=3)] if vanguard else []
    parts.append(_alone("Boss", boss, 1, least=count, most=count, closest=3 if count > 1 else 2))
    parts += [_alone("Escort", escort, 0.65, seconds=10, pause=0)] if escort else []
    return Recipe(BOSS, boss, tuple(parts))


def _several_bosses(name: str, boss: Enemy) -> Part:
    return _alone(name, boss, 0.8, least=1, most=MOST // 4, closest=1.5)


def boss_rush(boss: Enemy, escort: Enemy | None) -> Recipe:
    parts = [_several_bosses("Bosses", boss)]
    parts += [_alone("Escort", escort, 0.2, seconds=10, pause=0)] if escort else []
    return Recipe(BOSS, boss, tuple(parts), is_last_resort=True)


def assault(crowd: Recipe, boss: Enemy) -> Recipe:
    """The star of another recipe behind some bosses, for a defence that nothing else can worry any more."""
    (main,) = themed(crowd.theme, crowd.star, None).parts
    bosses = _several_bosses("Front line", boss)
    return Recipe(ASSAULT, crowd.star, (bosses, replace(main, share=0.2)), is_last_resort=True)


def themes_of(star: Enemy, lightest: Enemy) -> Iterator[str]:
    if star is lightest and star.role in (Role.PLAIN, Role.FAST):
        yield SWARM
    by_role = {Role.FLYER: AIR, Role.HEALER: HEALERS, Role.PARENT: BROOD, Role.HEAVY: ARMOUR, Role.FAST: RUSH}
    yield by_role.get(star.role, MARCH)


def themed(theme: str, star: Enemy, backing: Enemy | None) -> Recipe:
    """The star has most of the night. The slower of the two goes first, so that the other catches up."""
    if theme == HEALERS and backing:
        return Recipe(theme, star, (Part("Column", ((backing, 4), (star, 1)), 1, seconds=20, most=MOST // 4),))
    shapes: dict[str, dict[str, float]] = {
        SWARM: {"bursts": 3, "seconds": 9, "least": 4, "most": 20},
        RUSH: {"bursts": 2, "seconds": 10, "least": 3, "most": 20},
        AIR: {"seconds": 10, "least": 4},
    }
    main = _alone(theme, star, 0.7 if backing else 1, **shapes.get(theme, {"seconds": 18, "least": 3}))
    if not main.allowed:  # the pool allows too few for bursts
        main = replace(main, bursts=1)
    if backing is None:
        return Recipe(theme, star, (main,))
    if backing.hp < star.hp:
        return Recipe(theme, star, (main, _alone("Followers", backing, 0.3, seconds=8, least=3, pause=1)))
    return Recipe(theme, star, (_alone("Front line", backing, 0.3, seconds=10), main))


def mixed(light: Enemy, heavy: Enemy, last: Enemy | None) -> Recipe:
    each = 3 if heavy.hp > 2 * light.hp else 2
    column = Part("Column", ((heavy, 1), (light, each)), 0.75 if last else 1, seconds=20, most=MOST // 2)
    if not column.allowed:  # the pool allows too few for the pattern
        column = replace(column, pattern=((heavy, 1), (light, 1)))
    return Recipe(MIXED, heavy, (column, _alone("Rear", last, 0.25, seconds=6, least=3)) if last else (column,))
