"""The vectors' calls, made on the editor's engine through the public API."""

import json
from dataclasses import asdict
from operator import attrgetter

import spawnwright as sw
from spawnwright.engine.dungeon.tables.depth import floors_asked
from tests.runtimes.driver import Driver, encounter_text, thousandths


def _text(met):
    return encounter_text(met.pack and met.pack.id, met.fallback, [each.id for each in met.members])


class EditorDriver(Driver):
    refusal = sw.SpawnwrightError

    def __init__(self, project):
        self.project = project
        super().__init__()

    def result(self, step):
        # The engine answers these, but an export has nothing for them.
        if "floor" in step and step["call"] != "enter" and self._is_past_the_export(step):
            return "refused"
        return super().result(step)

    def _is_past_the_export(self, step):
        if step.get("table") not in (None, *(table.id for table in self.project.tables)):
            return False
        if step["call"] == "pack" and step["floor"] < 1:
            return True
        is_too_deep = step["floor"] > floors_asked(self.project, step.get("table")) and not self.project.endless
        return is_too_deep or step.get("player_level", 0) < 0

    def seed(self, step):
        try:
            self.rng = sw.Mulberry32(step["seed"])
        except TypeError:
            return "refused"
        return self.rng.state

    def new_run(self, _step):
        self.run = sw.RunState()
        return "ok"

    def pick(self, step):
        pick = sw.choose_archetype_for_floor(self.project, step["floor"], self.rng, **self.options(step))
        return f"{pick.archetype.id} {pick.fallback or '-'}"

    def pack(self, step):
        met = sw.choose_pack_for_floor(self.project, step["floor"], self.rng, **self.options(step))
        return _text(met) if met else "-"

    def encounter(self, step):
        return _text(sw.choose_encounter(self.project, step["floor"], self.rng, **self.options(step)))

    def fill(self, step):
        rooms = sw.fill_floor(self.project, step["floor"], self.rng, **self.options(step))
        return "/".join(";".join(map(_text, room)) for room in rooms)

    def room(self, step):
        return ";".join(map(_text, sw.fill_room(self.project, step["floor"], self.rng, **self.options(step))))

    def guaranteed(self, step):
        return ";".join(map(_text, sw.guaranteed(self.project, step["floor"], self.rng, **self.options(step))))

    def stat(self, step):
        for archetype in self.project.archetypes:
            if archetype.id == step["id"]:
                stats = sw.stats_at(self.project, archetype, step["floor"], table=step.get("table"))
                return thousandths(stats[step["stat"]])
        return "refused"

    def enter(self, step):
        self.clock = step["turn"]
        self.monsters = []
        self.state = sw.WandererState(step["floor"], last_spawn_turn=step["turn"])
        return "ok"

    def turn(self, step):
        self.clock += 1
        player = tuple(step["player"])
        came = sw.wanderer_turn(self.project, self, self.state, self.clock, player, self.rng, **self.options(step))
        return self.arrived(came, attrgetter("id"))

    def spawn(self, step):
        options = self.options(step) | {"player": step.get("player")}
        came = sw.spawn_wanderer(self.project, self.state, self.clock, tuple(step["position"]), self.rng, **options)
        return self.arrived([came], attrgetter("id"))

    def kill(self, _step):
        if self.monsters:
            del self.monsters[0]
            self.state.alive -= 1
        return self.state.alive

    def night(self, step):
        self.queue = sw.NightQueue(self.project, step["night"])
        return "ok"

    def advance(self, step):
        text = ""
        for each in self.queue.advance(step["seconds"]):
            x, y = each.position
            text += f"{each.archetype.id} {x},{y} {each.group or '-'} {thousandths(each.stats['hp'])};"
        return text + ("done" if self.queue.done else "more")

    def resume(self, step):
        self.queue = sw.NightQueue.from_data(self.project, step["saved"])
        return "ok"

    def save(self, _step):
        text = json.dumps([self.rng.state, self.run.to_data(), asdict(self.state), self.queue and self.queue.to_data()])
        seed, run, state, night = json.loads(text)
        self.rng = sw.Mulberry32(seed)
        self.run = sw.RunState.from_data(run)
        self.state = sw.WandererState(**state)
        self.queue = night and sw.NightQueue.from_data(self.project, night)
        return self.rng.state
