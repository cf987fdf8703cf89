format: 1
agents:
  analyst: {plans: companion.asl, python: companion.py}
