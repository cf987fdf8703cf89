%YAML:1.0
---
calibration_time: "Mon Mar  2 10:00:00 2026"
image_width: 640
image_height: 480
camera_matrix: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [ 5.8050000000000000e+02, 0., 3.2125000000000000e+02, 0.,
       5.8150000000000000e+02, 2.3875000000000000e+02, 0., 0., 1. ]
distortion_coefficients: !!opencv-matrix
   rows: 5
   cols: 1
   dt: d
   data: [ -1.5e-01, 2.0e-02, 1.0e-03, -2.0e-03, 0. ]
avg_reprojection_error: 2.1e-01
