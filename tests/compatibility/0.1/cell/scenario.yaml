format: 1
pieces: 3
goal: .count(sorted(_), 3)
restarts: 2

agents:
  sorter: {arm: left, plans: sorter.asl, beliefs: ["shift(early, 8)"], watches: [supply]}
  clerk: {python: clerk.py, contacts: [sorter]}

tables:
  bench: {at: [0.3, 0], size: [1.1, 1.2]}
cameras:
  overhead: {at: [0.48, -0.05, 1.2], yaw: 90deg, field_of_view: 45deg, resolution: [640, 480]}
shapes:
  wedge: {outline: [[0, 0], [48mm, 0], [48mm, 20mm], [0, 34mm]], height: 25mm}
feeders:
  supply: {at: [0.45, -0.25], size: [16cm, 16cm], shapes: [wedge], colours: [red], delay: 100ms}
bins:
  wedges: {at: [0.4, 0.12], size: [0.24, 0.24], shape: wedge, wall_height: 25mm}
arms:
  left:
    robot: panda
    tool: {kind: suction, max_force: 20}
    speed: 0.8
    at: [0, 0]
    park: [0.15, -0.38, 0.2]
    places: [supply, wedges]
    working_space: [[-0.45, -0.75], [0.95, -0.75], [0.95, 0.75], [-0.45, 0.75]]

workspaces:
  office:
    artifacts:
      tally: {class: tandem.BoundedBuffer(5), focused_by: [sorter]}
organisations:
  shop:
    file: shop.xml
    groups:
      crew: {type: crew, players: {sorter: packer}, responsible_for: [day]}
    schemes:
      day: {type: day}
