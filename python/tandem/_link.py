"""The connection to a run's hub."""

import itertools
import threading
from collections.abc import Sequence
from dataclasses import dataclass

import zmq

from ._wire import PROTOCOL, Proto, wire

_HEARTBEAT_SECONDS = 0.2
_LINGER_MILLISECONDS = 500


@dataclass(frozen=True)
class Parcel:
    envelope: Proto
    attachments: Sequence[bytes]

    @property
    def sender(self) -> str:
        return str(getattr(self.envelope, "from"))


class Link:
    def __init__(self, participant: str, address: str) -> None:
        self._context: zmq.Context[zmq.Socket[bytes]] = zmq.Context()
        self._socket = self._connect(address, _LINGER_MILLISECONDS)
        self._posted: list[Parcel] = []
        self._sequence = itertools.count(1)
        self._closing = threading.Event()
        answer, _ = self.exchange(wire.ToHub(hello=wire.Hello(protocol=PROTOCOL, participant=participant)))
        if not answer.HasField("welcome"):
            raise SystemExit(f"{participant}: {answer.refusal}")
        self.seed = int(answer.welcome.seed)
        self.setup = wire.ScriptSetup.FromString(answer.welcome.setup)
        beat = wire.ToHub(heartbeat=wire.Heartbeat(participant=participant, incarnation=answer.welcome.incarnation))
        self._heart = threading.Thread(target=self._beat, args=(address, beat.SerializeToString()), daemon=True)
        self._heart.start()

    def post(self, envelope: Proto, attachments: Sequence[bytes] = ()) -> None:
        """It leaves at the end of this turn."""
        setattr(envelope, "from", self.setup.address)
        envelope.sequence = next(self._sequence)
        envelope.attachments = len(attachments)
        self._posted.append(Parcel(envelope, attachments))

    def exchange(self, answer: Proto) -> tuple[Proto, list[Parcel]]:
        """Sends the answer with what has been posted, and waits for the hub's next word."""
        posted, self._posted = self._posted, []
        answer.envelopes.extend(parcel.envelope for parcel in posted)
        self._socket.send_multipart([answer.SerializeToString(), *(a for p in posted for a in p.attachments)])
        frames = iter(self._socket.recv_multipart())
        word = wire.FromHub.FromString(next(frames))
        return word, [Parcel(e, list(itertools.islice(frames, e.attachments))) for e in word.envelopes]

    def crash(self, cause: str) -> None:
        """Staying until the hub closes lets it learn the cause before it sees this process end."""
        word, _ = self.exchange(wire.ToHub(crash=cause.encode(errors="replace")))
        while not word.close:
            word = wire.FromHub.FromString(self._socket.recv_multipart()[0])

    def close(self) -> None:
        self._socket.send(wire.ToHub(statement=wire.Statement()).SerializeToString())
        self._closing.set()
        self._heart.join()
        self._context.destroy()

    def _connect(self, address: str, linger: int) -> "zmq.Socket[bytes]":
        socket = self._context.socket(zmq.DEALER)
        socket.setsockopt(zmq.LINGER, linger)
        socket.connect(address)
        return socket

    def _beat(self, address: str, beat: bytes) -> None:
        with self._connect(address, 0) as socket:
            while not self._closing.is_set():
                if socket.poll(0, zmq.POLLOUT):
                    socket.send(beat)
                self._closing.wait(_HEARTBEAT_SECONDS)
