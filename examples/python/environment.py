"""An environment: a door that every agent sees, and that takes time to open."""

import tandem
from tandem import ANY, Literal


class Room(tandem.Environment):
    async def setup(self) -> None:
        self.add_percept(Literal("door", Literal("closed")))

    @tandem.action
    async def open_door(self, agent: str) -> None:
        await tandem.sleep(2)
        self.remove_percepts(Literal("door", ANY))
        self.add_percept(Literal("door", Literal("open")))
        print(f"{agent} opened the door at {self.now:g} s")


tandem.run(Room())
