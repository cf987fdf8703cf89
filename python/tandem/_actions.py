"""Methods that plans can call."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from ._wire import Proto, encode, to_bytes, wire

Method = TypeVar("Method", bound=Callable[..., Any])

_MARK = "tandem_action"


class ActionFailed(Exception):
    """Fails the plan's step, with error(ERROR) and error_msg(REASON)."""

    def __init__(self, error: str, reason: str = "") -> None:
        super().__init__(error, reason)
        self.error = error
        self.reason = reason


def action(method: Method) -> Method:
    """Offers a method to plans. It may be async, and so take simulated time.

    If the plan gives one argument more than the method takes, that unifies with what it returns.
    Otherwise only False fails the step.
    """
    setattr(method, _MARK, True)
    return method


async def perform(owner: object, name: str, args: Sequence[object]) -> Proto:
    try:
        method = getattr(owner, name, None)
        if method is None or not hasattr(method, _MARK):
            raise ActionFailed("no_such_action", f"{type(owner).__name__} has no @tandem.action called {name}")
        wants_value = not _takes(method, args)
        if wants_value and not (args and _takes(method, args[:-1])):
            raise ActionFailed("wrong_arguments", f"{name} takes {inspect.signature(method)}")
        value = method(*(args[:-1] if wants_value else args))
        if inspect.isawaitable(value):
            value = await value
    except ActionFailed as failure:
        return wire.ActionResult(error=to_bytes(failure.error), reason=to_bytes(failure.reason))
    if wants_value:
        return wire.ActionResult() if value is None else wire.ActionResult(succeeded=True, value=encode(value))
    return wire.ActionResult(succeeded=not isinstance(value, (bool, np.bool_)) or bool(value))


def _takes(method: Callable[..., Any], args: Sequence[object]) -> bool:
    try:
        inspect.signature(method).bind(*args)
    except TypeError:
        return False
    return True
