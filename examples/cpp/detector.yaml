format: 1
extends: bench
pieces: 2
goal: to_come(0) & not (piece(P) & not place(P, rejects))
libraries: [build/detector.so]
agents:
  sorter: {detector: gauge}
feeders:
  feeder: {height: [11mm, 13mm]}
