"""The protocol's messages, and terms in their form on the wire."""

from importlib import resources
from types import SimpleNamespace
from typing import Any

from google.protobuf import descriptor_pb2, message_factory

from ._terms import ANY, Literal, Term, Variable, as_term

PROTOCOL = 1

# Generated modules would tie the package to one release of protobuf. A descriptor set does not.
_files = descriptor_pb2.FileDescriptorSet.FromString((resources.files(__package__) / "wire.desc").read_bytes())
wire = SimpleNamespace(**{name.removeprefix("tandem.wire."): kind
                          for name, kind in message_factory.GetMessages(list(_files.file)).items()})

# A message of the schema, whose class is made at run time.
Proto = Any

_OPEN_LIST = "|"


def to_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def to_text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def encode(value: object) -> Proto:
    encoded = wire.Term()
    _append(as_term(value), encoded.parts, [])
    return encoded


def _append(term: Term, parts: Proto, variables: list[Variable]) -> None:
    if isinstance(term, Literal) and term.functor == _OPEN_LIST and len(term.args) > 1:
        for item in term.args:
            _append(item, parts, variables)
        parts.add(list=len(term.args) - 1)
    elif isinstance(term, Literal):
        for inner in term.args + ((term.annotations,) if term.annotations else ()):
            _append(inner, parts, variables)
        parts.add(structure=dict(functor=to_bytes(term.functor), arity=len(term.args), annotated=bool(term.annotations)))
    elif isinstance(term, tuple):
        for item in term + (((),) if term else ()):
            _append(item, parts, variables)
        parts.add(list=len(term))
    elif isinstance(term, Variable):
        variables.append(term)
        number = len(variables) - 1 if term == ANY else variables.index(term)
        parts.add(variable=dict(name=to_bytes(term.name), number=number))
    elif isinstance(term, str):
        parts.add(text=to_bytes(term))
    else:
        parts.add(number=term)


def decode(encoded: Proto) -> Term:
    stack: list[Term] = []

    def pop(count: int) -> tuple[Term, ...]:
        return tuple(stack.pop() for _ in range(count))[::-1]

    for part in encoded.parts:
        match part.WhichOneof("kind"):
            case "number":
                stack.append(as_term(part.number))
            case "text":
                stack.append(to_text(part.text))
            case "variable":
                stack.append(Variable(to_text(part.variable.name)))
            case "collection":
                stack.append(pop(part.collection.parts))
            case "list":
                tail = stack.pop() if part.list else ()
                stack.append(pop(part.list) if tail == () else Literal(_OPEN_LIST, *pop(part.list), tail))
            case "structure":
                notes = stack.pop() if part.structure.annotated else ()
                stack.append(Literal(to_text(part.structure.functor), *pop(part.structure.arity),
                                     annotations=notes if isinstance(notes, tuple) else (notes,)))
    return stack[-1] if stack else ()


def decode_literal(encoded: Proto) -> Literal:
    term = decode(encoded)
    if not isinstance(term, Literal):
        raise ValueError(f"expected a literal on the wire, and found {term!r}")
    return term
