"""An agent's own status, and those of the agents and zones that it follows."""

from collections.abc import Callable

from ._beliefs import Beliefs
from ._terms import ANY, Literal, Term
from ._wire import Proto, decode, encode, to_bytes, wire

_SOURCE = Literal("source", Literal("presence"))


class Presence:
    """What it follows is also among its beliefs, as presence(Name, Status)."""

    def __init__(self, beliefs: Beliefs, send: Callable[[Proto], None]) -> None:
        self.approves: Callable[[str], bool] = lambda _: True
        self._beliefs = beliefs
        self._send = send

    def set(self, status: object, available: bool = True) -> None:
        self._notify(wire.PresenceNotice.UPDATE, "", available=available, status=encode(status))

    def subscribe(self, contact: str) -> None:
        self._notify(wire.PresenceNotice.SUBSCRIBE, contact)

    def unsubscribe(self, contact: str) -> None:
        self._forget(contact)
        self._notify(wire.PresenceNotice.UNSUBSCRIBE, contact)

    def of(self, contact: str) -> Term | None:
        """The status of one that it follows, or None while that is not available."""
        return next((belief.args[1] for belief in self._held(contact)), None)

    def _held(self, contact: str) -> list[Literal]:
        return self._beliefs.find(Literal("presence", Literal(contact), ANY))

    def _forget(self, contact: str) -> None:
        for belief in self._held(contact):
            self._beliefs._note(belief, False)

    def _notify(self, kind: int, contact: str, **fields: object) -> None:
        self._send(wire.Envelope(to=to_bytes(contact), presence=wire.PresenceNotice(kind=kind, **fields)))

    def _hear(self, contact: str, notice: Proto) -> None:
        if notice.kind == notice.SUBSCRIBE:
            self._notify(notice.APPROVE if self.approves(contact) else notice.REFUSE, contact)
        if notice.kind in (notice.UPDATE, notice.REFUSE):
            self._forget(contact)
        if notice.kind == notice.UPDATE and notice.available:
            belief = Literal("presence", Literal(contact), decode(notice.status), annotations=[_SOURCE])
            self._beliefs._note(belief, True)
