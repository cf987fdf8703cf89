"""The five kinds of behaviour. Nothing changes under one between two of its awaits."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from ._messages import Message, Template
from ._scheduler import Scheduler, Task, nanoseconds, require_async, sleep, until


class Behaviour(ABC):
    agent: Any  # What it was added to, which is usually of the user's own class.

    def __init_subclass__(cls) -> None:
        require_async(cls, "on_start", "run")

    async def on_start(self) -> None:
        pass

    def on_end(self) -> None:
        """Is called however it ends."""

    async def receive(self, timeout: float | None = None) -> Message | None:
        """The next message that its template matches, or None after `timeout` seconds."""
        return self._mailbox.popleft() if await until(lambda: self._mailbox, timeout) else None

    def pause(self) -> None:
        self._task.paused = True

    def resume(self) -> None:
        self._task.paused = False

    def kill(self) -> None:
        self._task.kill()

    @property
    def done(self) -> bool:
        return self._task.done

    @abstractmethod
    async def _live(self) -> None:
        pass

    def _start(self, agent: object, scheduler: Scheduler, template: Template | None) -> None:
        async def life() -> None:
            try:
                await self.on_start()
                await self._live()
            finally:
                self.on_end()

        self.agent = agent
        self._scheduler = scheduler
        self._template = template
        self._mailbox: deque[Message] = deque()
        self._task: Task = scheduler.start(life())

    def _offer(self, message: Message) -> None:
        if self._template is not None and self._template.matches(message):
            self._mailbox.append(message)


class _Running(Behaviour):
    @abstractmethod
    async def run(self) -> None:
        pass


class OneShot(_Running):
    async def _live(self) -> None:
        await self.run()


class Cyclic(_Running):
    async def _live(self) -> None:
        while True:
            await self.run()
            await sleep(0)


class Periodic(_Running):
    """Runs at once, and then at each multiple of `period` seconds that it has not missed."""

    def __init__(self, period: float) -> None:
        if nanoseconds(period) <= 0:
            raise ValueError(f"a period must be more than 0, and this is {period}")
        self.period = period

    async def _live(self) -> None:
        start = self._scheduler.now
        while True:
            await self.run()
            period = nanoseconds(self.period)
            await sleep((period - (self._scheduler.now - start) % period) / 1e9)


class Timeout(_Running):
    """Runs once, after `delay` seconds."""

    def __init__(self, delay: float) -> None:
        self.delay = delay

    async def _live(self) -> None:
        await sleep(self.delay)
        await self.run()


State = Callable[[], Awaitable[str | None]]


class StateMachine(Behaviour):
    """Each state returns the name of the next, or None to end. The first that is added starts."""

    def __init__(self) -> None:
        self.state: str | None = None
        self._states: dict[str, State] = {}
        self._transitions: set[tuple[str, str]] = set()

    def add_state(self, name: str, state: State) -> None:
        self._states[name] = state

    def add_transition(self, source: str, destination: str) -> None:
        if unknown := sorted({source, destination} - set(self._states)):
            raise ValueError(f"there is no state {unknown[0]!r}")
        self._transitions.add((source, destination))

    async def _live(self) -> None:
        self.state = next(iter(self._states), None)
        while self.state is not None:
            following = await self._states[self.state]()
            if following is not None and (self.state, following) not in self._transitions:
                raise ValueError(f"there is no transition from {self.state!r} to {following!r}")
            self.state = following
            await sleep(0)
