format: 1
agents:
  guest: {python: replay.py, contacts: [host], beliefs: [seat(4)]}
  host: {plans: host.asl}
