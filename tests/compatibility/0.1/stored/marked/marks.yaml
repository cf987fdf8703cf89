# From `tandem arm mark`: points in the world, in metres.
format: 1
marks:
  rejects:
    - [0.50000, 0.23000, 0.00000]
    - [0.69000, 0.42000, 0.00000]
