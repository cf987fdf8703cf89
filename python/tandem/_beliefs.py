"""An agent's beliefs: its own, or a copy of those of the AgentSpeak agent that it works beside."""

from collections.abc import Callable, Iterator

from ._terms import Literal, match

Listener = Callable[[Literal, bool], None]


class Beliefs:
    def __init__(self, share: Listener) -> None:
        self._share = share
        self._held: dict[Literal, Literal] = {}
        self._listeners: list[Listener] = []

    def __iter__(self) -> Iterator[Literal]:
        """The newest comes first, as in AgentSpeak."""
        return iter(list(reversed(self._held.values())))

    def __contains__(self, pattern: Literal) -> bool:
        return bool(self.find(pattern))

    def find(self, pattern: Literal) -> list[Literal]:
        return [belief for belief in self if match(pattern, belief) is not None]

    def add(self, belief: Literal) -> None:
        self._share(belief, True)
        self._note(belief, True)

    def remove(self, pattern: Literal) -> None:
        """Removes every belief that matches."""
        for belief in self.find(pattern):
            self._share(Literal(belief.functor, *belief.args), False)
            self._note(belief, False)

    def listen(self, listener: Listener) -> None:
        """It is given each belief that changes, and whether that now holds."""
        self._listeners.append(listener)

    def _note(self, belief: Literal, held: bool) -> None:
        if held:
            known = self._held.get(belief)
            if known is not None and known.annotations == belief.annotations:
                return
            self._held[belief] = belief
        elif self._held.pop(belief, None) is None:
            return
        for listener in self._listeners:
            listener(belief, held)
