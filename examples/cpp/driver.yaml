# An arm on any driver but `simulated` asks before it moves, unless the run has --yes.
format: 1
extends: bench
libraries: [build/driver.so]
feeders: {feeder: none}
agents:
  sorter: {plans: driver.asl, watches: []}
arms:
  panda: {driver: ideal, speed: 0.5, places: []}
