# Three tables in an L. arm2 takes pieces from the feeder to the exchange, where arm1 and arm3
# fetch them and sort them into bins. The origin is the centre of table b, and z is up.
format: 1
pieces: 12

agents:
  arm1: {arm: arm1, plans: consumer.asl}
  arm2:
    arm: arm2
    plans: producer.asl
    beliefs: ["route(feeder, exchange)"]
    contacts: [arm1, arm3]
    watches: [exchange, feeder]
  arm3: {arm: arm3, plans: consumer.asl}

tables:
  a: {at: [1.1, 0], size: [1.2, 1.0]}
  b: {at: [0, 0], size: [1.0, 1.0]}
  c: {at: [0, 1.1], size: [1.0, 1.2]}

cameras:
  over_a: {at: [1.1, 0, 1.3]}
  over_b: {at: [0, 0, 1.3]}
  over_c: {at: [0, 1.1, 1.3], yaw: 90deg}

feeders:
  feeder:
    at: [-0.08, -0.38]
    size: [0.16, 0.16]
    shapes: [square, circle, triangle]
    diameter: [46mm, 56mm]
    height: [20mm, 40mm]
    scatter: 40mm

places:
  exchange: {at: [0.1, 0.1], size: [0.12, 0.12]}  # Room for one piece.

bins:
  a_square: {at: [0.66, 0.22], shape: square}
  a_circle: {at: [0.88, 0.22], shape: circle}
  a_triangle: {at: [1.10, 0.22], shape: triangle}
  a_reject: {at: [1.10, 0], shape: unknown}
  c_square: {at: [0.22, 0.66], shape: square}
  c_circle: {at: [0.22, 0.88], shape: circle}
  c_triangle: {at: [0.22, 1.10], shape: triangle}
  c_reject: {at: [0, 1.10], shape: unknown}

# The three working spaces meet only inside this zone, which one arm may enter at a time.
zones:
  exchange:
    outline: [[0.06, -0.17], [0.36, -0.17], [0.36, 0.36], [-0.17, 0.36], [-0.17, 0.06]]

arms:
  arm1:
    robot: panda
    at: [0.62, -0.2]
    yaw: 90deg
    park: [0.52, 0.14, 0.2]
    places: [exchange, a_square, a_circle, a_triangle, a_reject]
    working_space: [[0.24, -0.17], [0.24, -0.7], [1.5, -0.7], [1.5, 0.6], [0.6, 0.6], [0.36, 0.36],
                    [-0.17, 0.36], [-0.17, 0.06], [0.06, -0.17]]
  arm2:
    robot: panda
    at: [-0.4, 0]
    park: [-0.36, -0.36, 0.2]
    places: [feeder, exchange]
    working_space: [[0.24, -0.7], [0.24, 0.36], [-0.17, 0.36], [-0.17, 0.24], [-0.9, 0.24], [-0.9, -0.7]]
  arm3:
    robot: panda
    at: [-0.2, 0.62]
    park: [0.14, 0.52, 0.2]
    places: [exchange, c_square, c_circle, c_triangle, c_reject]
    working_space: [[-0.17, 0.24], [-0.7, 0.24], [-0.7, 1.5], [0.6, 1.5], [0.6, 0.6], [0.36, 0.36],
                    [0.36, -0.17], [0.06, -0.17], [-0.17, 0.06]]
