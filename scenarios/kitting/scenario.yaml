# A Panda with a gripper and a UR5e with a cup fill two trays to order. The UR5e has a camera at
# its wrist, and a wall between its feeder and the trays. The origin is between the trays.
format: 1
pieces: 200  # The most that it may take.

goal: not (order(Slot, _, _, _) & not filled(Slot))
rules: |
  filled(Slot) :- order(Slot, Shape, Colour, Angle) & place(P, Slot) &
      shape(P, Shape) & colour(P, Colour) & angle(P, Angle, 5 * math.pi / 180).

agents:
  left: {arm: panda, plans: packer.asl, contacts: [right]}
  right: {arm: ur5e, plans: packer.asl, contacts: [left]}

shapes:
  wedge: {outline: [[0, 0], [48mm, 0], [48mm, 20mm], [0, 34mm]], height: 25mm}

tables:
  bench: {at: [0.05, 0], size: [2.2, 1.3]}

obstacles:
  wall: {at: [0.42, -0.45], size: [0.03, 0.3, 0.3]}

cameras:
  overhead: {at: [-0.38, 0, 1.45], yaw: 90deg, resolution: [800, 600]}
  wrist: {arm: ur5e, at: [0.09, 0, 0.02]}

feeders:
  left_feeder: &feeder
    at: [-0.55, -0.45]
    size: [0.16, 0.16]
    scatter: 20mm
    shapes: [square, wedge]
    colours: [red, blue]
  right_feeder: {<<: *feeder, at: [0.88, -0.48]}

trays:
  first:
    at: [-0.07, 0]
    grid: [1, 3]
    pitch: 0.12
    order:
      - {shape: square, colour: red, angle: 0deg}
      - {shape: wedge, colour: blue, angle: 90deg}
      - {shape: square, colour: blue, angle: 45deg}
  second:
    at: [0.07, 0]
    grid: [1, 3]
    pitch: 0.12
    order:
      - {shape: wedge, colour: red, angle: 180deg}
      - {shape: square, colour: blue, angle: 30deg}
      - {shape: wedge, colour: red, angle: -60deg}

bins:
  left_spares: {at: [-0.8, -0.45], shape: unknown, wall_height: 25mm}
  right_spares: {at: [0.9, 0.42], shape: unknown, wall_height: 25mm}

zones:
  trays: {outline: [[-0.28, -0.8], [0.28, -0.8], [0.28, 0.8], [-0.28, 0.8]]}

arms:
  panda:
    robot: panda
    tool: hand
    at: [-0.6, 0]
    park: [-0.95, -0.15, 0.25]
    places: [left_feeder, left_spares, first, second]
    working_space: [[-1.3, -0.8], [0.28, -0.8], [0.28, 0.8], [-1.3, 0.8]]
  ur5e:
    robot: ur5e
    tool: suction
    at: [0.66, 0]
    park: [1.05, -0.1, 0.25]
    places: [right_feeder, right_spares, first, second]
    working_space: [[-0.28, -0.8], [1.5, -0.8], [1.5, 0.8], [-0.28, 0.8]]
