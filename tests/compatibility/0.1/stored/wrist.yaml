# A camera's calibration for Tandem. Pixel centres are at integers.
format: 1
image_width: 640
image_height: 480
camera_matrix:
  rows: 3
  cols: 3
  data: [579.8838994, 0, 319.2031426, 0, 579.8068325, 239.1918514, 0, 0, 1]
distortion_model: plumb_bob
distortion_coefficients:  # k1, k2, p1, p2, k3
  rows: 1
  cols: 5
  data: [0.001554585377, 0.002643418423, -0.0002068198618, 5.777245602e-05, 0]
pose_on_arm:  # Of the camera, in metres from the link that it rides on.
  axes: x right, y down, z forward
  position: {x: 0.0980443682, y: -0.005079773104, z: 0.01951647538}
  quaternion: {w: 0.9998152316, x: 0.0002043108009, y: 0.01713466735, z: 0.008709999318}
error: 0.000192  # Metres, on points not used for the fit.
