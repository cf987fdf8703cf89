format: 1
agents:
  guest: {python: agent.py, contacts: [kitchen]}
  kitchen: {plans: kitchen.asl}
