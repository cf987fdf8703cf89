extends: bench
pieces: 2
patience: 10s
cameras:
  overhead:
    flaws: {shift: [30mm, 0, 0], turn: [0, 3deg, 0], distortion: -0.15}
    calibration: overhead.yaml
