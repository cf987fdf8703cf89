"""AgentSpeak's terms as Python values."""

from __future__ import annotations

import json
import numbers
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Union

import numpy as np


@dataclass(frozen=True)
class Variable:
    name: str

    def __str__(self) -> str:
        return self.name


ANY = Variable("_")


@dataclass(frozen=True, init=False)
class Literal:
    """An atom, such as Literal("idle"), or a structure. Equality ignores annotations."""

    functor: str
    args: tuple[Term, ...]
    annotations: tuple[Term, ...] = field(compare=False)

    def __init__(self, functor: str, *args: object, annotations: Iterable[object] = ()) -> None:
        object.__setattr__(self, "functor", functor)
        object.__setattr__(self, "args", tuple(map(as_term, args)))
        object.__setattr__(self, "annotations", tuple(map(as_term, annotations)))

    def __str__(self) -> str:
        args = f"({','.join(map(_text, self.args))})" if self.args else ""
        return self.functor + args + (_text(self.annotations) if self.annotations else "")


Term = Union[Literal, Variable, float, str, tuple["Term", ...]]


def as_term(value: object) -> Term:
    if isinstance(value, (Literal, Variable, str)):
        return value
    if isinstance(value, (bool, np.bool_)):
        return Literal("true" if value else "false")
    if isinstance(value, numbers.Real):
        number = float(value)
        return int(number) if number.is_integer() else number
    if isinstance(value, (list, tuple, np.ndarray)):
        return tuple(map(as_term, value))
    raise TypeError(f"{value!r} is no term: use a Literal, a number, a string or a list")


def match(pattern: object, term: Term) -> dict[str, Term] | None:
    """What each variable of the pattern stands for in the term, or None if they differ."""
    bindings: dict[str, Term] = {}
    return bindings if _match(as_term(pattern), term, bindings) else None


def _match(pattern: Term, term: Term, bindings: dict[str, Term]) -> bool:
    if isinstance(pattern, Variable):
        return pattern == ANY or bindings.setdefault(pattern.name, term) == term
    if isinstance(pattern, Literal) and isinstance(term, Literal):
        return (pattern.functor == term.functor and _match(pattern.args, term.args, bindings)
                and all(_match_any(wanted, term.annotations, bindings) for wanted in pattern.annotations))
    if isinstance(pattern, tuple) and isinstance(term, tuple):
        return len(pattern) == len(term) and all(_match(a, b, bindings) for a, b in zip(pattern, term))
    return pattern == term


def _match_any(pattern: Term, terms: tuple[Term, ...], bindings: dict[str, Term]) -> bool:
    for term in terms:
        if _match(pattern, term, attempt := dict(bindings)):
            bindings.update(attempt)
            return True
    return False


def _text(term: Term) -> str:
    if isinstance(term, tuple):
        return f"[{','.join(map(_text, term))}]"
    return json.dumps(term, ensure_ascii=False) if isinstance(term, str) else str(term)
