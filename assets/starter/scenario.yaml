# One arm that sorts pieces from a feeder into two bins.
# The origin is the arm's base, x is ahead of it, and z is up. A bare number is in metres.
format: 1

# The run succeeds once this holds: all the pieces have come, and each is in the bin for its shape.
pieces: 4
goal: to_come(0) & not (piece(P) & not sorted(P))

# Each agent is a process that runs AgentSpeak plans.
agents:
  sorter:
    arm: left
    plans: sorter.asl
    watches: [supply]  # What it sees there becomes beliefs.

tables:
  bench: {at: [0.3, 0], size: [1.1, 1.2]}

# Agents know only what their cameras show them.
cameras:
  overhead: {at: [0.48, -0.05, 1.2], yaw: 90deg}

feeders:
  supply:
    at: [0.45, -0.25]
    size: [160mm, 160mm]
    shapes: [square, circle]
    colours: [red, green, blue]

bins:
  squares: {at: [0.36, 0.1], shape: square}
  circles: {at: [0.58, 0.1], shape: circle}

arms:
  left:
    robot: panda   # Or ur5e, or a URDF file.
    tool: suction  # Or hand.
    at: [0, 0]
    park: [0.15, -0.38, 0.2]  # Out of the camera's way.
    places: [supply, squares, circles]
    working_space: [[-0.45, -0.75], [0.95, -0.75], [0.95, 0.75], [-0.45, 0.75]]  # All of it stays inside.
