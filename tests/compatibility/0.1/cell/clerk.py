import tandem


class Note(tandem.Cyclic):
    async def run(self) -> None:
        if message := await self.receive():
            print(message.content, "while", self.agent.presence.of("sorter"))


class Clerk(tandem.Agent):
    async def setup(self) -> None:
        self.add_behaviour(Note(), tandem.Template(performative="tell", sender="sorter"))


tandem.run(Clerk())
