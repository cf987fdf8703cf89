# The factory as an organisation: who does what, and in which order, is in factory.xml.
# For the same agents with an inspection step, make its `file` inspected.xml.
format: 1
extends: factory

agents:
  arm1: {plans: consuming.asl}
  arm2: {plans: producing.asl}
  arm3: {plans: consuming.asl}

organisations:
  factory:
    file: factory.xml
    groups:
      crew:
        type: shift
        players: {arm1: consumer, arm2: producer, arm3: consumer}
