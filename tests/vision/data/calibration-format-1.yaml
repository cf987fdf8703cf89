# A camera's calibration for Tandem. Pixel centres are at integers.
format: 1
image_width: 640
image_height: 480
camera_matrix:
  rows: 3
  cols: 3
  data: [580.5, 0, 321.25, 0, 581.5, 238.75, 0, 0, 1]
distortion_model: plumb_bob
distortion_coefficients:  # k1, k2, p1, p2, k3
  rows: 1
  cols: 5
  data: [-0.15, 0.02, 0.001, -0.002, 0]
pose_in_world:  # Of the camera. The world is in metres, with z up.
  axes: x right, y down, z forward
  position: {x: 0.1, y: -0.2, z: 1.3}
  quaternion: {w: 0, x: 0.8, y: 0.6, z: 0}
error: 0.000420  # Metres, on points not used for the fit.
