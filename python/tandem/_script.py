"""What agents, environments, detectors and cameras have in common."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, TypeVar

from ._behaviours import Behaviour
from ._link import Link, Parcel
from ._messages import Template
from ._scheduler import Scheduler, require_async
from ._wire import Proto, to_bytes, wire

SomeBehaviour = TypeVar("SomeBehaviour", bound=Behaviour)


class Script(ABC):
    name: str  # Of the agent or the camera that it is, or serves.
    random: random.Random  # Seeded by the run's seed.
    _ROLES: ClassVar[tuple[str, ...]]
    _behaviours: list[Behaviour]

    def __init_subclass__(cls) -> None:
        require_async(cls, "setup")

    async def setup(self) -> None:
        """Is run first."""

    @property
    def now(self) -> float:
        """Simulated seconds since the run began."""
        return self._scheduler.now / 1e9

    def add_behaviour(self, behaviour: SomeBehaviour, template: Template | None = None) -> SomeBehaviour:
        """The behaviour gets a copy of each message that the template matches."""
        behaviour._start(self, self._scheduler, template)
        self._behaviours = [other for other in self._behaviours if not other.done] + [behaviour]
        return behaviour

    def measure(self, name: str, value: float) -> None:
        """Puts a figure in the run's report."""
        self._link.post(wire.Envelope(metric=wire.Metric(name=to_bytes(name), value=value)))

    def stop_run(self, status: int = 0) -> None:
        self._link.post(wire.Envelope(stop=wire.StopRun(status=status)))

    def _attach(self, link: Link, scheduler: Scheduler) -> None:
        self.name = link.setup.subject
        self.random = random.Random(f"{link.seed} {link.setup.address}")
        self._link = link
        self._scheduler = scheduler
        self._behaviours = []

    def _begin(self) -> None:
        self._scheduler.start(self.setup())

    @abstractmethod
    def _receive(self, parcel: Parcel) -> None:
        pass

    def _call(self, to: str, payload: Proto, call_id: int = 0, attachments: Sequence[bytes] = ()) -> None:
        call = wire.Call(id=call_id, payload=payload.SerializeToString())
        self._link.post(wire.Envelope(to=to_bytes(to), call=call), attachments)

    def _reply(self, request: Parcel, payload: Proto, attachments: Sequence[bytes] = ()) -> None:
        self._call(request.sender, payload, request.envelope.call.id, attachments)
