"""Where each shot of a recording is at a moment. The trace has its start and its end, and the rules give the rest."""

import numpy as np
from numpy.typing import NDArray

from spawnwright.engine.siege.recording import MOST_SHOTS, Recording
from spawnwright.engine.siege.records import HOMING, INSTANT, NEVER, STRAIGHT, Ints

Places = NDArray[np.complex128]
"""Each is x + yj, in tiles."""
_MOST_CHASES = 1024


def places_of(recording: Recording, enemies: Ints, ticks: Ints) -> Places:
    xs, ys = recording.positions(enemies, ticks)
    return np.asarray(xs + 1j * ys, np.complex128)


def _directions(ways: Places) -> Places:
    """East where there is none, as in the rules."""
    return np.asarray(np.exp(1j * np.angle(ways)), np.complex128)


class Flights:
    """Every array has an entry for each shot of the night."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        shots = recording.trace.shots
        self.fired = np.ascontiguousarray(shots["tick"])
        self.shooter = np.ascontiguousarray(shots["shooter"])
        kinds = recording.siege.setup.kinds[recording.shooters["kind"]]
        self.style = kinds["shot"][self.shooter]
        self._speed = kinds["shot_speed"][self.shooter]
        self.start = (recording.shooters["x"] + 1j * recording.shooters["y"])[self.shooter]
        self.aim = places_of(recording, shots["enemy"], self.fired)
        """Where its target was as it was fired."""
        self.end = shots["x"] + 1j * shots["y"]
        self.ended = np.where(shots["in_flight"], NEVER, shots["end_tick"])
        self.missed_on = self._misses()
        """The tick on which it lands on nobody or, if it is straight, passes its aim. NEVER if it hits."""
        # A quick tower fires several shots in a tick, which fly as one.
        columns = (self.fired, self.shooter, shots["enemy"], self.ended)
        differs = np.any([np.diff(column, prepend=-1) != 0 for column in columns], axis=0)
        self._flying = np.flatnonzero(differs & (self.style != INSTANT))
        self._flying_from = self.fired[self._flying]
        self._flying_until = self.ended[self._flying]
        self._chases: dict[int, Places] = {}

    def _misses(self) -> Ints:
        hits = self._recording.trace.hits
        known = np.ones(len(self.fired), bool) if len(hits) < MOST_SHOTS else self.ended < hits["tick"][-1]
        missed = known & ~np.isin(np.arange(len(self.fired)), hits["shot"])
        to_aim = np.minimum(np.abs(self.aim - self.start) / self._speed, self._recording.last_tick + 1)
        passes = self.fired + np.ceil(to_aim).astype(np.int64)
        return np.where(missed, np.where(self.style == STRAIGHT, passes, self.ended), NEVER)

    def in_the_air(self, moment: float, most: int) -> Ints:
        """Of a flood, an even share, and the same shots from one moment to the next."""
        places = np.flatnonzero((self._flying_from <= moment) & (moment < self._flying_until))
        # Scrambled, since towers that fire in turn would lose all their shots or none.
        lots = places * 2654435761 % (1 << 32)
        return np.asarray(self._flying[places[np.argsort(lots)[:most]]])

    def _chase(self, shot: int) -> Places:
        if shot not in self._chases:
            if len(self._chases) >= _MOST_CHASES:
                self._chases.clear()
            self._chases[shot] = self._homing_way(shot)
        return self._chases[shot]

    def _homing_way(self, shot: int) -> Places:
        """Its place at the end of each tick, from the one on which it was fired."""
        row = self._recording.trace.shots[shot]
        ticks = np.arange(row["tick"] + 1, row["end_tick"])
        speed = float(self._speed[shot])
        at = complex(self.start[shot])
        way = [at]
        for target in places_of(self._recording, np.full(len(ticks), row["enemy"]), ticks).tolist():
            at += (target - at) * (speed / max(speed, abs(target - at)))
            way.append(at)
        return np.array([*way, self.end[shot]])

    def places(self, shots: Ints, moment: float) -> Places:
        """Over the ground. A shot that is not in the air is at its start or its end."""
        ages = np.maximum(0, moment - self.fired[shots])
        start = self.start[shots]
        flown = np.minimum(self._speed[shots] * ages, np.abs(self.end[shots] - start))
        places = start + self.headings(shots) * flown
        for at in np.flatnonzero(self.style[shots] == HOMING).tolist():
            way = self._chase(int(shots[at]))
            step = min(int(ages[at]), len(way) - 2)
            places[at] = way[step] + (way[step + 1] - way[step]) * min(1, ages[at] - step)
        return np.asarray(places)

    def headings(self, shots: Ints) -> Places:
        """As they leave, each 1 long."""
        return _directions(self.aim[shots] - self.start[shots])
