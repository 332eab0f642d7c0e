"""Stats of a night's enemies that sound like a rule of the siege, and that the siege does not read."""

from collections.abc import Iterator

from spawnwright.analysis.problems.problem import Fix, Problem, warning
from spawnwright.analysis.siege import hit_presets
from spawnwright.analysis.siege.matchups import Enemy
from spawnwright.engine.formula import names_read
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.model import limits
from spawnwright.model.archetype import Abilities
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import counted, number_text, slug

_CODE = "stat-does-nothing"
_ARMOUR = ("armour", "armor", "defence", "defense")
_RESISTANCE = ("resist", "resistance", "damage_reduction")
_SHIELD = ("shield", "shields", "barrier")
_LEAK_COST = ("lives", "hearts", "leak", "leak_cost", "leak_damage", "life_cost", "lives_cost")
_REGEN = ("regen", "regeneration", "hp_regen")


def hit_rule_fix(label: str, rule: str) -> Fix | None:
    return Fix(label, "put", (("siege", "hit"), rule)) if len(rule) <= limits.FORMULA_LENGTH else None


def idle_stats(project: Project, nights: dict[int, list[Enemy]]) -> Iterator[Problem]:
    """The hit rule must be readable. A fix copies a stat, so the enemies must be those of no mode."""
    read = names_read(project.siege.hit)
    holders: dict[str, list[Enemy]] = {}
    for enemies in nights.values():
        for enemy in enemies:
            for name, value in enemy.stats.items():
                if value > 0 and name not in read:
                    holders.setdefault(name, []).append(enemy)
    for name, enemies in holders.items():
        word = slug(name)
        if word in (*_ARMOUR, *_RESISTANCE, *_SHIELD):
            yield _unread_by_the_hit_rule(project, name, enemies)
        elif word in _LEAK_COST:
            yield from _not_an_ability(project, name, enemies, "leak_cost")
        elif word in _REGEN:
            yield from _not_an_ability(project, name, enemies, "regen")


def _place(project: Project, enemy: Enemy) -> Place:
    return ("archetypes", roster_of(project).index[enemy.archetype.id])


def _reading_fix(rule: str, name: str, highest: float) -> Fix | None:
    if not name.isidentifier():
        return None
    if slug(name) in _SHIELD:
        return hit_rule_fix("Count it as extra hp", hit_presets.with_shield(rule, name))
    if highest < 1:
        return hit_rule_fix("Take that share off each hit", hit_presets.with_share_armour(rule, name))
    if slug(name) in _RESISTANCE:
        return hit_rule_fix("Take that percentage off each hit", hit_presets.with_percentage_armour(rule, name))
    return hit_rule_fix("Subtract it from each hit", hit_presets.with_flat_armour(rule, name))


def _unread_by_the_hit_rule(project: Project, name: str, enemies: list[Enemy]) -> Problem:
    others = len({enemy.archetype.id for enemy in enemies}) - 1
    message = f"Its stat '{name}' does nothing in a siege, because the hit rule does not read it."
    if others:
        message += f" The same goes for {counted(others, 'other archetype')}."
    fix = _reading_fix(project.siege.hit, name, max(enemy.stats[name] for enemy in enemies))
    return warning(project, _CODE, (*_place(project, enemies[0]), "stats"), message, fix)


def _not_an_ability(project: Project, name: str, enemies: list[Enemy], ability: str) -> Iterator[Problem]:
    """The fix copies the value of the first night and keeps the stat, which the game may read."""
    field = Abilities.model_fields[ability]
    reported: set[str] = set()
    for enemy in enemies:
        archetype = enemy.archetype
        value = max(1, round(enemy.stats[name])) if ability == "leak_cost" else enemy.stats[name]
        if archetype.id in reported or value == field.default or getattr(archetype.abilities, ability) != field.default:
            continue
        reported.add(archetype.id)
        place = _place(project, enemy)
        message = f"Its stat '{name}' does nothing in a siege. The siege uses the ability '{field.title}' instead."
        fix = Fix(f"Set '{field.title}' to {number_text(value)}", "update", ((*place, "abilities"), {ability: value}))
        yield warning(project, _CODE, (*place, "stats"), message, fix)
