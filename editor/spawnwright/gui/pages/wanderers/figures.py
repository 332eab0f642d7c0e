"""An exact figure by turn, with the Rogue preset and a simulated sample over it."""

from collections.abc import Callable

import numpy as np

from spawnwright.analysis.dungeon.wanderer_sample import Estimate
from spawnwright.engine.dungeon.wanderer_odds import Arrival
from spawnwright.engine.roster.arrays import Floats
from spawnwright.gui import theme
from spawnwright.gui.plots.plot import DASHED, DOTTED, Plot
from spawnwright.model.dungeon.wanderers import ROGUE_1980, Wanderers
from spawnwright.model.text import percent_text

Figure = Callable[[Wanderers, int, int, Arrival | None], Floats]


class FigurePlot(Plot):
    def __init__(self, name: str, x_label: str, y_label: str, figure: Figure, sentence: str) -> None:
        super().__init__(name, x_label, y_label)
        self._figure = figure
        self._sentence = sentence
        self._scale = 100 if "%" in y_label else 1
        self._band = self.band(theme.GREEN)
        self._sample = self.line(theme.GREEN, DOTTED, 1.5)
        self._rogue = self.line(theme.ORANGE, DASHED)
        self.curve = self.line(theme.BLUE)
        self._values: dict[str, Floats] = {}
        self.read_out = self._describe

    def show_figure(
        self, settings: Wanderers, turns: int, depth: int, arrival: Arrival | None, rogue: bool, sample: Estimate | None
    ) -> None:
        every = np.arange(turns + 1)
        legend = [("━", theme.BLUE, "exact")]
        self._values = {"": self._figure(settings, turns, depth, arrival)}
        self.curve.setData(every, self._scale * self._values[""])
        if rogue:
            self._values["Rogue 1980: "] = self._figure(ROGUE_1980, turns, 1, None)
            self._rogue.setData(every, self._scale * self._values["Rogue 1980: "])
            legend.append(("╍", theme.ORANGE, "Rogue 1980"))
        if sample:
            self._values["Simulated: "] = sample.mean
            self._sample.setData(every, self._scale * sample.mean)
            self._band.span(every, self._scale * sample.low, self._scale * sample.high)
            legend.append(("•••", theme.GREEN, "simulated, 95% band"))
        for item, shown in ((self._rogue, rogue), (self._sample, bool(sample)), (self._band, bool(sample))):
            item.setVisible(shown)
        top = max(values.max() for values in self._values.values())
        wanted = [end for mark in self.marks for end in mark.band or () if end < 100]
        self.show_range((0, turns), (0, 1.05 * max([self._scale * (top or 1), *wanted])))
        self.show_legend(legend)
        self.redrawn()

    def _describe(self, x: float, y: float) -> str:
        turn = max(0, min(round(x), len(self._values[""]) - 1))
        texts = (
            name + (percent_text(values[turn]) if self._scale == 100 else f"{values[turn]:.2f}")
            for name, values in self._values.items()
        )
        return self._sentence.format(f"{turn:,}") + "\n".join(texts)
