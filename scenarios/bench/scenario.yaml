# One arm and one camera, sorting pieces from a feeder into bins: the cell that a lab with one Panda
# starts from. The origin is the arm's base, x is ahead of it, and z is up.
format: 1

agents:
  sorter:
    arm: panda
    plans: sorter.asl
    beliefs: ["supply(feeder)"]
    watches: [feeder]

tables:
  bench: {at: [0.3, 0], size: [1.1, 1.2]}

cameras:
  overhead: {at: [0.48, -0.05, 1.2], yaw: 90deg}

feeders:
  feeder:
    at: [0.45, -0.25]
    size: [0.16, 0.16]
    shapes: [square, circle, triangle]
    height: [20mm, 40mm]

bins:
  squares: {at: [0.36, 0.08], shape: square, wall_height: 25mm}
  circles: {at: [0.58, 0.08], shape: circle, wall_height: 25mm}
  triangles: {at: [0.36, 0.30], shape: triangle, wall_height: 25mm}
  rejects: {at: [0.58, 0.30], shape: unknown, wall_height: 25mm}

arms:
  panda:
    robot: panda
    tool: suction  # Or hand.
    at: [0, 0]
    park: [0.15, -0.38, 0.2]
    places: [feeder, squares, circles, triangles, rejects]
    working_space: [[-0.45, -0.75], [0.95, -0.75], [0.95, 0.75], [-0.45, 0.75]]
