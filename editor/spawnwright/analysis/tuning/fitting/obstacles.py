"""What stands in the way of a target that Fit has missed, and the edit that would take it away."""

from collections.abc import Iterator

from spawnwright.analysis.targets import has_ceiling, has_floor
from spawnwright.analysis.tuning.fitting.knobs import FEW, STEP, totals_of
from spawnwright.analysis.tuning.fitting.rehearsal import plays_every_run_alike
from spawnwright.analysis.tuning.fitting.search import Search, night_of, target_of
from spawnwright.analysis.tuning.proposal import Goal, Offer
from spawnwright.engine.siege.prepare.setup import find_player
from spawnwright.model.project import Project
from spawnwright.model.targets import WinRateTarget
from spawnwright.model.text import number_text, numbered, percent_text

Obstacle = tuple[str, Offer | None]
_MOST_STRETCH = 1000
_SURELY_MISSED = 0.7
_LUCK = "It is on the edge of its band: the search's runs met it, and the fresh ones did not."


def _conflict(kept: Goal, how: str = "") -> Obstacle:
    state = "which is met" if kept.before.met else "which is listed later"
    return f"It conflicts with '{kept.subject}', {state}.{how}", Offer(f"Drop '{kept.subject}'", drops=kept)


def _set(text: str, name: str, value: object) -> Offer:
    return Offer(text, {("tuning", name): value})


def _counts(search: Search, number: int, direction: int) -> Iterator[Obstacle]:
    allowed = search.base.tuning
    knobs = search.knobs[number]
    if not allowed.counts:
        yield "counts may not change", _set("Let counts change", "counts", True)
    elif direction in knobs.moves_the_few:
        yield f"a count factor would change a count of {FEW} or a locked enemy, unless you write the night out", None
    elif search.settings[number].counts != knobs.counts[-1 if direction > 0 else 0]:
        yield "other counts do not help", None
    elif any(
        count > FEW for each, count in totals_of(search.base, number).items() if each not in allowed.locked_archetypes
    ):
        wider = min(1.0, round(allowed.count_limit + 0.25, 2))
        offer = _set(f"Widen the count limit to {percent_text(wider)}", "count_limit", wider)
        limit = f"counts are at their limit of {percent_text(allowed.count_limit)}"
        yield limit, offer if wider > allowed.count_limit else None
    else:
        yield f"its counts are locked, or no more than {FEW}", None


def _delays(search: Search, number: int, direction: int) -> Iterator[Obstacle]:
    allowed = search.base.tuning
    if not allowed.delays:
        yield "delays may not change", _set("Let delays change", "delays", True)
    elif search.settings[number].delays != search.knobs[number].delays[-1 if direction > 0 else 0]:
        yield "other delays do not help", None
    elif len(search.knobs[number].delays) > 1 or allowed.delay_limit == 1:
        wider = min(_MOST_STRETCH, round(allowed.delay_limit * 1.5, 2))
        offer = _set(f"Widen the delay limit to {number_text(wider)}×", "delay_limit", wider)
        yield f"delays are at their limit of {number_text(allowed.delay_limit)}×", offer


def _hp(search: Search, number: int, direction: int) -> Iterator[Obstacle]:
    allowed = search.base.tuning
    limit = search.hp.limits_of(number)[direction > 0]
    beyond = [each for each in search.hp.neighbours.get(number, ()) if (each - number) * direction > 0]
    if not allowed.hp_factor:
        yield "the hp factor may not change", _set("Let the hp factor change", "hp_factor", True)
    elif locked := search.locked_enemies(number):
        others = tuple(each for each in allowed.locked_archetypes if each not in locked)
        names = ", ".join(locked)
        yield (
            f"the hp factor would change {names}, which is locked",
            _set(f"Unlock {names}", "locked_archetypes", others),
        )
    elif beyond and abs(search.settings[number].hp_factor - limit) > STEP:
        nearest = min(beyond, key=lambda each: abs(each - number))
        first, second = sorted((nearest, number))
        yield f"{'more' if direction > 0 else 'less'} hp would make it fall from night {first} to night {second}", None
    else:
        wider = min(_MOST_STRETCH, allowed.hp_factor_limit * 2)
        offer = _set(f"Widen the hp factor limit to {number_text(wider)}×", "hp_factor_limit", wider)
        yield f"the hp factor is at its limit of {number_text(allowed.hp_factor_limit)}×", offer


def _at_the_limits(search: Search, number: int, direction: int) -> Obstacle:
    found = [*_counts(search, number, direction), *_delays(search, number, direction), *_hp(search, number, direction)]
    # What the designer has switched off or locked is offered last.
    offers = sorted((offer for _, offer in found if offer), key=lambda offer: not offer.text.startswith("Widen"))
    state = "easy" if direction > 0 else "hard"
    return f"Night {number} stays too {state}: {'; '.join(text for text, _ in found)}.", next(iter(offers), None)


def why_unwritten(project: Project, number: int) -> Obstacle:
    if project.night(number).locked:
        return f"Night {number} is locked.", Offer(f"Unlock night {number}", {("nights", number - 1, "locked"): False})
    return f"Night {number} is empty, and the campaign's pool has nobody who may come on it.", None


def obstacle(search: Search, goal: Goal) -> Obstacle:
    """For the case that the target is missed."""
    target = target_of(goal)
    number = night_of(goal)
    trial = search.trials.get(number)
    reading = next((each for each in trial.readings if each.goal is goal), None) if trial else None
    if trial is None or reading is None:
        return "It gives way to the other targets.", Offer(f"Drop '{goal.subject}'", drops=goal)
    if kept := search.held.get(number):
        nights = numbered("night", [each for each, keeps in search.held.items() if keeps is kept])
        return _conflict(kept, f" To keep that, Fit leaves {nights} alone.")
    if search.base.night(number).locked:
        return why_unwritten(search.base, number)
    if reading.is_met:
        return _LUCK, None
    if goal in trial.overruled:
        return _conflict(trial.overruled[goal])
    is_too_easy = reading.value > target.max
    is_closed = isinstance(target, WinRateTarget) and has_floor(target) and has_ceiling(target)
    if is_closed and plays_every_run_alike(search.base, find_player(search.base, target.player)):
        return f"{target.player} plays every run alike, so the rate is either 0% or 100%.", None
    if number in search.writer.numbers:
        if not isinstance(target, WinRateTarget) and reading.risk < _SURELY_MISSED:
            return f"Plans differ so much on night {number} that its headroom depends on the seed. Try Rewrite.", None
        if is_too_easy:
            return f"Night {number} stays too easy. Add a stronger enemy to the pool, or allow more of one.", None
        if enemy := search.writer.promised(number):
            return f"{enemy.label} is too strong for night {number}. Give it a later first night in the pool.", None
        return f"Night {number} stays too hard. Rewrite it, or add a weaker enemy to the pool.", None
    if not totals_of(search.base, number):
        return why_unwritten(search.base, number)
    return _at_the_limits(search, number, 1 if is_too_easy else -1)
