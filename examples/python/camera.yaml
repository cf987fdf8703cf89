# A camera in Python counts as a real one, so its arm cannot be simulated. This one has the ideal
# arm of the C++ examples: build those first, and run this with --yes.
format: 1
extends: ../cpp/driver.yaml
cameras:
  overhead: {source: camera.py}
places:
  inlet: {at: [0.45, -0.25]}
agents:
  sorter: {plans: looker.asl, watches: [inlet]}
arms:
  panda: {places: [inlet]}
