# The factory, in which every arm sees through a detector in Python.
format: 1
extends: factory
agents:
  arm1: {detector: detector.py}
  arm2: {detector: detector.py}
  arm3: {detector: detector.py}
