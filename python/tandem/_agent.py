"""An agent of its own, or the companion of an AgentSpeak agent."""

from ._actions import perform
from ._beliefs import Beliefs
from ._link import Parcel
from ._messages import Message, decode_message, encode_message
from ._presence import Presence
from ._script import Script
from ._terms import Literal
from ._wire import Proto, decode_literal, encode, wire


class Agent(Script):
    """With `plans` beside its `python` in the scenario, it shares their beliefs, mail and presence."""

    beliefs: Beliefs
    presence: Presence
    _ROLES = ("AGENT", "COMPANION")

    def send(self, message: Message) -> None:
        """One that can never be read comes back as a `failure`."""
        self._post(encode_message(message))

    def add_goal(self, goal: Literal) -> None:
        if not self._has_plans:
            raise RuntimeError(f"{self.name} has no plans to achieve {goal} with")
        self._call(self.name, wire.FromScript(goal=encode(goal)))

    def stop(self) -> None:
        """Ends its behaviours. An agent without plans also leaves the run."""
        self._scheduler.kill_all()
        if not self._has_plans:
            self._post(wire.Envelope(membership=wire.Membership(kind=wire.Membership.AGENT_LEAVES)))

    def _begin(self) -> None:
        setup = self._link.setup
        self._has_plans = setup.role == setup.COMPANION
        self._is_set_up = False
        self.beliefs = Beliefs(self._share)
        self.presence = Presence(self.beliefs, self._post)
        for belief in setup.beliefs:
            self.beliefs.add(decode_literal(belief))
        for contact in setup.contacts:
            self.beliefs.add(Literal("contact", Literal(contact)))
            self.presence.subscribe(contact)
        if not self._has_plans:
            super()._begin()

    def _post(self, envelope: Proto) -> None:
        if self._has_plans:
            self._call(self.name, wire.FromScript(envelope=envelope))
        else:
            self._link.post(envelope)

    def _share(self, belief: Literal, held: bool) -> None:
        if self._has_plans:
            self._call(self.name, wire.FromScript(change=wire.BeliefChange(held=held, belief=encode(belief))))

    def _receive(self, parcel: Parcel) -> None:
        match parcel.envelope.WhichOneof("body"):
            case "message":
                self._deliver(parcel.envelope)
            case "presence":
                self.presence._hear(parcel.sender, parcel.envelope.presence)
            case "dismissal":
                self.stop()
            case "call" if self._has_plans:
                self._hear_plans(parcel, wire.ToScript.FromString(parcel.envelope.call.payload))

    def _deliver(self, envelope: Proto) -> None:
        message = decode_message(envelope, self.name)
        for behaviour in self._behaviours:
            if not behaviour.done:
                behaviour._offer(message)

    def _hear_plans(self, parcel: Parcel, news: Proto) -> None:
        if news.hello:
            for belief in self.beliefs:
                self.beliefs._note(belief, False)
        for change in news.changes:
            self.beliefs._note(decode_literal(change.belief), change.held)
        if not self._is_set_up:  # It has waited for the plans' first beliefs.
            self._is_set_up = True
            super()._begin()
            self._scheduler.run()
        for envelope in news.messages:
            self._deliver(envelope)
        if news.HasField("action"):
            self._scheduler.start(self._act(parcel, decode_literal(news.action)))

    async def _act(self, request: Parcel, action: Literal) -> None:
        self._reply(request, await perform(self, action.functor.removeprefix("py."), action.args))
