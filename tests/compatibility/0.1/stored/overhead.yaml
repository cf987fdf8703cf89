# A camera's calibration for Tandem. Pixel centres are at integers.
format: 1
image_width: 640
image_height: 480
camera_matrix:
  rows: 3
  cols: 3
  data: [579.6060987, 0, 318.4633689, 0, 579.6889799, 240.0841038, 0, 0, 1]
distortion_model: plumb_bob
distortion_coefficients:  # k1, k2, p1, p2, k3
  rows: 1
  cols: 5
  data: [-0.1518079035, 0.001383979124, 0.0001917020175, -0.0001473969033, 0]
pose_in_world:  # Of the camera. The world is in metres, with z up.
  axes: x right, y down, z forward
  position: {x: 0.5099731311, y: -0.05015071007, z: 1.200185668}
  quaternion: {w: -0.0175505424, x: 0.706870205, y: 0.7068779679, z: -0.01870909407}
error: 0.000337  # Metres, on points not used for the fit.
