image_width: 640
image_height: 480
camera_name: overhead
camera_matrix:
  rows: 3
  cols: 3
  data: [580.5,   0.     , 321.25,
           0.     , 581.5, 238.75,
           0.     ,   0.     ,   1.     ]
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [-0.150000, 0.020000, 0.001000, -0.002000, 0.000000]
rectification_matrix:
  rows: 3
  cols: 3
  data: [1., 0., 0., 0., 1., 0., 0., 0., 1.]
projection_matrix:
  rows: 3
  cols: 4
  data: [555., 0., 320., 0., 0., 567., 239., 0., 0., 0., 1., 0.]
