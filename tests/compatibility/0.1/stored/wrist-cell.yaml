extends: bench
pieces: 1
patience: 10s
agents: {sorter: {plans: wrist.asl, watches: []}}
cameras:
  overhead: none
  wrist:
    arm: panda
    at: [9cm, 0, 2cm]
    flaws: {shift: [8mm, -5mm, 0], turn: [0, 2deg, 1deg]}
    calibration: wrist.yaml
