"""Sends the bytes of exchange.txt, and checks the hub's words in the fields that wire.desc knows."""

import sys
import threading
import time
from pathlib import Path

import zmq
from google.protobuf import descriptor_pb2, message_factory

HERE = Path(__file__).parent
SCHEMA = descriptor_pb2.FileDescriptorSet.FromString((HERE / "wire.desc").read_bytes())
TYPES = message_factory.GetMessages(SCHEMA.file)


def connect():
    socket = zmq.Context.instance().socket(zmq.DEALER)
    socket.connect(sys.argv[2])
    return socket


def beat(message):
    socket = connect()
    while True:
        socket.send(message)
        time.sleep(0.2)


def known(message):
    word = TYPES["tandem.wire.FromHub"].FromString(message)
    word.DiscardUnknownFields()
    if word.HasField("welcome"):
        setup = TYPES["tandem.wire.ScriptSetup"].FromString(word.welcome.setup)
        setup.DiscardUnknownFields()
        word.welcome.setup = setup.SerializeToString()
    return word


def hear():
    """Orders are the debugger's, and may come at any time."""
    while (word := known(hub.recv())).HasField("order"):
        hub.send(TYPES["tandem.wire.ToHub"](**{"yield": {}}).SerializeToString())
    return word


hub = connect()
for line in (HERE / "exchange.txt").read_text().splitlines():
    kind, message = line.split()[0], bytes.fromhex(line.split()[1])
    if kind == "send":
        hub.send(message)
    elif kind == "beat":
        threading.Thread(target=beat, args=[message], daemon=True).start()
    elif (word := hear()) != known(message):
        sys.exit(f"the hub said {word}, not {known(message)}")
