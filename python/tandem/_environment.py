"""The world that a scenario's agents perceive, and in which they act."""

from ._actions import perform
from ._link import Parcel
from ._script import Script
from ._terms import Literal, match
from ._wire import decode_literal, encode, wire


class Environment(Script):
    """Each @action is an external action, and is given the name of the agent first."""

    _ROLES = ("ENVIRONMENT",)

    def add_percept(self, percept: Literal, agent: str | None = None) -> None:
        """For one agent, or for all."""
        self._percepts.setdefault(agent, {})[percept] = percept
        self._publish(agent)

    def remove_percepts(self, pattern: Literal, agent: str | None = None) -> None:
        held = self._percepts.get(agent, {})
        self._percepts[agent] = {percept: percept for percept in held.values() if match(pattern, percept) is None}
        self._publish(agent)

    def _begin(self) -> None:
        self._percepts: dict[str | None, dict[Literal, Literal]] = {None: {}}
        self._told: dict[str, dict[Literal, Literal]] = {}
        super()._begin()

    def _publish(self, to: str | None) -> None:
        for agent, told in self._told.items():
            if to not in (None, agent):
                continue
            true = self._told[agent] = self._percepts[None] | self._percepts.get(agent, {})
            for percept in [p for p in told.values() if p not in true] + [p for p in true.values() if p not in told]:
                change = wire.BeliefChange(held=percept in true, belief=encode(percept))
                self._call(agent, wire.FromScript(change=change))

    def _receive(self, parcel: Parcel) -> None:
        if not parcel.envelope.HasField("call"):
            return
        news = wire.ToScript.FromString(parcel.envelope.call.payload)
        if news.hello:
            self._told[parcel.sender] = {}
            self._publish(parcel.sender)
        if news.HasField("action"):
            self._scheduler.start(self._act(parcel, decode_literal(news.action)))

    async def _act(self, request: Parcel, action: Literal) -> None:
        self._reply(request, await perform(self, action.functor, (request.sender, *action.args)))
