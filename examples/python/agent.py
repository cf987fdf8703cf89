"""An agent in Python, who orders tea from one in AgentSpeak whenever that is idle."""

import tandem
from tandem import Literal


class Order(tandem.Periodic):
    async def run(self) -> None:
        await tandem.until(lambda: self.agent.presence.of("kitchen") == Literal("idle"))
        self.agent.send(tandem.Message("kitchen", "achieve", Literal("brew", "Assam")))


class Drink(tandem.Cyclic):
    cups = 0

    async def run(self) -> None:
        if message := await self.receive():
            self.cups += 1
            print(f"{message.content} at {self.agent.now:g} s")
        if self.cups == 3:
            self.agent.stop()


class Guest(tandem.Agent):
    async def setup(self) -> None:
        self.add_behaviour(Order(period=600))
        self.add_behaviour(Drink(), tandem.Template(performative="signal", sender="kitchen"))


tandem.run(Guest())
