# The factory with a person, who loads the feeder and empties the bins. To play them yourself in
# the viewer, add --set agents.worker.plans=person.asl.
format: 1
extends: factory
patience: 600s

agents:
  worker:
    plans: worker.asl
    contacts: [arm2]
    person:
      stations: [[-0.45, -1.2], [0.88, 0.88]]
      places: [feeder, a_square, a_circle, a_triangle, c_square, c_circle, c_triangle]
  arm1: {plans: consumer.asl, beliefs: [attendant(worker)], lookout: [bins_a]}
  arm2: {plans: producer.asl, lookout: [loading]}
  arm3: {plans: consumer.asl, beliefs: [attendant(worker)], lookout: [bins_c]}

tables:
  dock: {at: [-0.4, -0.7], size: [0.6, 0.4]}

cameras:
  over_loading: {at: [-0.45, -0.66, 1.2]}
  over_a: {at: [0.95, 0.35, 1.2]}
  over_c: {at: [0.35, 0.95, 1.2]}

feeders:
  feeder: {at: [-0.45, -0.6], scatter: 20mm, by_hand: true}

# Each holds two pieces.
bins:
  a_square: {at: [0.82, 0.24], size: [0.08, 0.15]}
  a_circle: {at: [0.94, 0.24], size: [0.08, 0.15]}
  a_triangle: {at: [1.06, 0.24], size: [0.08, 0.15]}
  a_reject: none
  c_square: {at: [0.24, 0.82], size: [0.15, 0.08]}
  c_circle: {at: [0.24, 0.94], size: [0.15, 0.08]}
  c_triangle: {at: [0.24, 1.06], size: [0.15, 0.08]}
  c_reject: none

zones:
  loading: {outline: [[-0.7, -0.9], [-0.2, -0.9], [-0.2, -0.45], [-0.7, -0.45]]}
  bins_a: {outline: [[0.72, 0.1], [1.2, 0.1], [1.2, 0.6], [0.72, 0.6]]}
  bins_c: {outline: [[0.1, 0.72], [0.6, 0.72], [0.6, 1.2], [0.1, 1.2]]}

arms:
  arm1: {places: [exchange, a_square, a_circle, a_triangle]}
  arm2:
    park: [-0.12, -0.28, 0.2]
    working_space: [[0.24, -0.9], [0.24, 0.36], [-0.17, 0.36], [-0.17, 0.24], [-0.9, 0.24], [-0.9, -0.9]]
  arm3: {places: [exchange, c_square, c_circle, c_triangle]}
