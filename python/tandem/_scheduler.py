"""Coroutines that take turns in simulated time. Times are nanoseconds, as on the wire."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass
from typing import Any

# As for every agent: one that never waits is charged for its time, so that the clock moves.
_PASSES = 100
_BUSY_CHARGE = 10_000_000


def nanoseconds(seconds: float) -> int:
    return round(seconds * 1e9)


def require_async(cls: type, *methods: str) -> None:
    for name in methods:
        if name in vars(cls) and not inspect.iscoroutinefunction(vars(cls)[name]):
            raise TypeError(f"{cls.__name__}.{name} must be written `async def`")


@dataclass(frozen=True)
class _Wait:
    condition: Callable[[], object]
    timeout: float | None

    def __await__(self) -> Generator[_Wait, None, None]:
        yield self


async def until(condition: Callable[[], object], timeout: float | None = None) -> bool:
    """Waits for the condition, for at most `timeout` seconds. Says whether it holds."""
    if not condition():
        await _Wait(condition, timeout)
    return bool(condition())


async def sleep(seconds: float) -> None:
    """Lets simulated time pass, or with 0 lets the other behaviours have a turn."""
    await _Wait(lambda: False, seconds)


class Task:
    def __init__(self, coroutine: Coroutine[Any, Any, None]) -> None:
        self.paused = False
        self.done = False
        self.deadline: int | None = None
        self._coroutine = coroutine
        self._condition: Callable[[], object] = lambda: True
        self._doomed = False

    def kill(self) -> None:
        """Takes effect at its next turn, since it may be the one that is running."""
        self._doomed = True

    def is_ready(self, now: int) -> bool:
        is_due = self.deadline is not None and self.deadline <= now
        return self._doomed or (not self.paused and (is_due or bool(self._condition())))

    def step(self, now: int) -> None:
        try:
            if self._doomed:
                self._coroutine.close()
                raise StopIteration
            wait = self._coroutine.send(None)
        except StopIteration:
            self.done = True
            return
        if not isinstance(wait, _Wait):
            self._coroutine.throw(RuntimeError("asyncio keeps the wall's time: await tandem.sleep or tandem.until"))
        self._condition = wait.condition
        self.deadline = None if wait.timeout is None else now + nanoseconds(wait.timeout)


class Scheduler:
    def __init__(self) -> None:
        self.now = 0
        self._tasks: list[Task] = []

    def start(self, coroutine: Coroutine[Any, Any, None]) -> Task:
        self._tasks.append(Task(coroutine))
        return self._tasks[-1]

    def kill_all(self) -> None:
        for task in self._tasks:
            task.kill()

    def run(self) -> int | None:
        """Runs until every task waits. Gives the time at which one next has work."""
        for _ in range(_PASSES):
            stepped = False
            for task in list(self._tasks):
                if task.is_ready(self.now):
                    task.step(self.now)
                    stepped = True
            self._tasks = [task for task in self._tasks if not task.done]
            if not stepped:
                return min((t.deadline for t in self._tasks if t.deadline is not None and not t.paused), default=None)
        return self.now + _BUSY_CHARGE
