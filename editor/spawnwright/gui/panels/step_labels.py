"""Steps and rules in words."""

from spawnwright.engine.formula import FormulaError, evaluate
from spawnwright.engine.nights.schedule import count_on, count_scale, step_count
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stats import step_stats
from spawnwright.model.nights import Draw, Pause, Rule, Spawn, Step, amount_field
from spawnwright.model.project import Project
from spawnwright.model.text import number_text, stat_text, tidy

_LONGEST_FORMULA = 20


def _count_text(count: int | str, number: int) -> str:
    if isinstance(count, int):
        return str(count)
    formula = count if len(count) <= _LONGEST_FORMULA else count[: _LONGEST_FORMULA - 1] + "…"
    try:
        return f"{count_on(count, number)} {{{formula}}}"
    except FormulaError:
        return f"? {{{formula}}}"


def _scaled_text(project: Project, step: Spawn | Draw, number: int) -> str:
    """Where a count factor or a mode changes the count, the braces show how."""
    written = getattr(step, amount_field(step))
    try:
        count = step_count(project, number, step)
        if count != count_on(written, number):
            return f"{count} {{{count_on(written, number)} × {count_scale(project, number):.3g}}}"
    except FormulaError:
        pass  # it shows as written
    return _count_text(written, number)


def _stat_value(project: Project, step: Spawn, name: str, number: int) -> str:
    stat = step_stats(project, roster_of(project).get(step.spawn), tuple(step.stats.items()))[name]
    try:
        return number_text(tidy(evaluate(stat, number)))
    except FormulaError:
        return "?"


def step_label(project: Project, step: Step, number: int) -> str:
    """A formula shows its value on night `number`, and then itself in braces. A star marks the step's own stats."""
    if isinstance(step, Spawn):
        archetype = roster_of(project).get(step.spawn)
        name = archetype.label if archetype else f"{step.spawn} (missing)"
        stats = ", ".join(f"{stat} {_stat_value(project, step, stat, number)}" for stat in step.stats)
        return f"{_scaled_text(project, step, number)} {name}" + (f" ★ {stats}" if stats else "")
    if isinstance(step, Pause):
        return f"pause {number_text(step.pause)} s"
    if isinstance(step, Draw):
        filters = [f"+{tag}" for tag in step.required_tags] + [f"−{tag}" for tag in step.excluded_tags]
        table = f" of {step.table}" if step.table else ""
        return " ".join([f"{_scaled_text(project, step, number)} from floor {step.floor}{table}", *filters])
    return f"{_count_text(step.repeat, number)} × ("


def step_tip(project: Project, step: Step, number: int) -> str:
    """A step's formulas in full, each with its value or why it has none. Empty if it has nothing to explain."""
    lines = []
    amount = getattr(step, amount_field(step))
    if isinstance(amount, str):
        try:
            lines.append(f"{amount} gives {count_on(amount, number)} on night {number}.")
        except FormulaError as error:
            lines.append(str(error))
    if isinstance(step, Spawn) and step.stats:
        lines.append("★ In place of the archetype's, before the hp factor:")
        for name, stat in step.stats.items():
            shown = _stat_value(project, step, name, number)
            value = f", which is {shown} on night {number}" if isinstance(stat, str) else ""
            lines.append(f"{name} = {stat_text(stat)}{value}")
    return "\n".join(lines)


def rule_span(rule: Rule) -> str:
    if rule.to_night == rule.from_night:
        return f"night {rule.from_night} only"
    every = "every night" if rule.every == 1 else f"every {rule.every} nights"
    end = "" if rule.to_night is None else f" to {rule.to_night}"
    return f"{every} from {rule.from_night}{end}"
