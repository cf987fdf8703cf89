"""Messages between agents, and the templates that sort them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from ._scheduler import nanoseconds
from ._terms import Term, as_term, match
from ._wire import Proto, decode, encode, to_bytes, to_text, wire

_TEXTS = ("performative", "reply_to", "language", "encoding", "ontology", "protocol", "conversation_id",
          "reply_with", "in_reply_to")


@dataclass(frozen=True)
class Message:
    """FIPA's parameters. An AgentSpeak agent acts on performatives such as tell and achieve."""

    to: str
    performative: str
    content: Term
    sender: str = ""
    reply_to: str = ""
    language: str = ""
    encoding: str = ""
    ontology: str = ""
    protocol: str = ""
    conversation_id: str = ""
    reply_with: str = ""
    in_reply_to: str = ""
    reply_by: float | None = None

    def reply(self, performative: str, content: object) -> Message:
        return replace(self, to=self.reply_to or self.sender, performative=performative, content=as_term(content),
                       sender="", reply_to="", reply_with="", in_reply_to=self.reply_with, reply_by=None)


class Template:
    """Says which messages a behaviour gets. Templates combine with &, |, ^ and ~."""

    def __init__(self, test: Callable[[Message], bool] = lambda _: True, *, content: object = None,
                 **parameters: str) -> None:
        """`content` is a pattern, and each other parameter must be equal."""
        if unknown := sorted(set(parameters) - {"sender", *_TEXTS}):
            raise TypeError(f"a message has no parameter {unknown[0]!r}")
        self._test = test
        self._content = content
        self._parameters = parameters

    def matches(self, message: Message) -> bool:
        return (all(getattr(message, name) == value for name, value in self._parameters.items())
                and (self._content is None or match(self._content, message.content) is not None)
                and self._test(message))

    def __and__(self, other: Template) -> Template:
        return Template(lambda message: self.matches(message) and other.matches(message))

    def __or__(self, other: Template) -> Template:
        return Template(lambda message: self.matches(message) or other.matches(message))

    def __xor__(self, other: Template) -> Template:
        return Template(lambda message: self.matches(message) != other.matches(message))

    def __invert__(self) -> Template:
        return Template(lambda message: not self.matches(message))


def encode_message(message: Message) -> Proto:
    body = wire.AgentMessage(receivers=[message.to], content=encode(message.content),
                             reply_by=None if message.reply_by is None else nanoseconds(message.reply_by),
                             **{name: to_bytes(getattr(message, name)) for name in _TEXTS})
    return wire.Envelope(to=to_bytes(message.to), message=body)


def decode_message(envelope: Proto, receiver: str) -> Message:
    body = envelope.message
    return Message(to=receiver, sender=getattr(envelope, "from"), content=decode(body.content),
                   reply_by=body.reply_by / 1e9 if body.HasField("reply_by") else None,
                   **{name: to_text(getattr(body, name)) for name in _TEXTS})
