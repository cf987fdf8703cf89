"""Python beside an agent's plans: it reads and writes their beliefs, and gives them an action."""

import numpy as np

import tandem
from tandem import ANY, Literal


class Statistician(tandem.Agent):
    @tandem.action
    def trend(self) -> float:
        readings = self.beliefs.find(Literal("reading", ANY, ANY))
        if len(readings) < 2:
            raise tandem.ActionFailed("too_few", "a trend needs two readings")
        times, values = np.array([reading.args for reading in readings], np.float64).T
        self.beliefs.add(Literal("fitted", len(readings)))
        return round(float(np.polyfit(times, values, 1)[0]), 3)


tandem.run(Statistician())
