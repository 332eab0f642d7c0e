"""The vectors' calls, made on the Python runtime."""

import json
from operator import itemgetter

from resources import spawnwright_runtime as runtime
from tests.runtimes.driver import Driver, encounter_text, thousandths


def _text(met):
    return encounter_text(met.pack and met.pack["id"], met.fallback, [each["id"] for each in met.members])


class PythonDriver(Driver):
    refusal = runtime.SpawnwrightError

    def __init__(self, export):
        self.spawns = runtime.Spawns(export)
        super().__init__()

    def seed(self, step):
        self.rng = runtime.Mulberry32(step["seed"])
        return self.rng.state

    def new_run(self, _step):
        self.run = runtime.run_state()
        return "ok"

    def pick(self, step):
        pick = self.spawns.pick_archetype(step["floor"], self.rng, **self.options(step))
        return f"{pick.archetype['id']} {pick.fallback or '-'}"

    def pack(self, step):
        met = self.spawns.pick_pack(step["floor"], self.rng, **self.options(step))
        return _text(met) if met else "-"

    def encounter(self, step):
        return _text(self.spawns.roll_encounter(step["floor"], self.rng, **self.options(step)))

    def fill(self, step):
        rooms = self.spawns.fill_floor(step["floor"], self.rng, **self.options(step))
        return "/".join(";".join(map(_text, room)) for room in rooms)

    def room(self, step):
        return ";".join(map(_text, self.spawns.fill_room(step["floor"], self.rng, **self.options(step))))

    def guaranteed(self, step):
        return ";".join(map(_text, self.spawns.guaranteed(step["floor"], self.rng, **self.options(step))))

    def stat(self, step):
        return thousandths(self.spawns.stats(step["id"], step["floor"], step.get("table"))[step["stat"]])

    def enter(self, step):
        self.clock = step["turn"]
        self.monsters = []
        self.state = runtime.wanderer_state(step["floor"], step["turn"])
        return "ok"

    def turn(self, step):
        self.clock += 1
        came = self.spawns.wanderer_turn(self, self.state, self.clock, step["player"], self.rng, **self.options(step))
        return self.arrived(came, itemgetter("id"))

    def spawn(self, step):
        options = self.options(step) | {"player": step.get("player")}
        came = self.spawns.spawn_wanderer(self.state, self.clock, tuple(step["position"]), self.rng, **options)
        return self.arrived([came], itemgetter("id"))

    def kill(self, _step):
        if self.monsters:
            del self.monsters[0]
            self.state["alive"] -= 1
        return self.state["alive"]

    def night(self, step):
        self.queue = self.spawns.start_night(step["night"])
        return "ok"

    def advance(self, step):
        text = ""
        for entry in self.queue.advance(step["seconds"]):
            hp = thousandths(self.queue.stats(entry)["hp"])
            text += f"{entry['type']} {entry['x']},{entry['y']} {entry.get('group', '-')} {hp};"
        return text + ("done" if self.queue.done else "more")

    def resume(self, step):
        self.queue = self.spawns.resume_night(step["saved"])
        return "ok"

    def save(self, _step):
        text = json.dumps([self.rng.state, self.run, self.state, self.queue and self.queue.save()])
        seed, self.run, self.state, night = json.loads(text)
        self.rng = runtime.Mulberry32(seed)
        self.queue = night and self.spawns.resume_night(night)
        return self.rng.state
