format: 1
environment: environment.py
agents:
  porter: {plans: porter.asl}
