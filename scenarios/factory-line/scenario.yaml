# A line of nine arms on the factory's own plans. Each producer picks from a moving belt, and
# shares an exchange with the consumers on either side of it. The line runs along x.
format: 1
pieces: 24

# For a line of another length, set both counts. At its ends, a name whose number is off the line,
# such as exchange0, is left out of its list.
copies:
  producers: {of: producer, count: 4, step: [1.24, 0]}
  consumers: {of: consumer, count: 5, step: [1.24, 0]}

# Each template's origin is the middle of the exchange with its number.
templates:
  producer:
    agents:
      producer<i>:
        arm: producer<i>
        plans: factory/producer.asl
        beliefs: ["route(pick<i>, exchange<i>)"]
        contacts: [consumer<i>, consumer<i+1>]
        watches: [exchange<i>, pick<i>]
    tables:
      counter<i>: {at: [0, 0.1], size: [0.48, 1.7]}
    conveyors:
      belt<i>: {at: [0, -0.98], size: [1.24, 0.24], velocity: [60mm/s, 0]}
    cameras:
      over_belt<i>: {at: [0, -0.98, 1.0]}
      over_exchange<i>: {at: [0, 0, 1.2]}
    feeders:
      feeder<i>: {at: [-0.38, -0.98], size: [0.12, 0.12], scatter: 20mm, delay: 5s}
    places:
      pick<i>: {at: [0, -0.98], size: [0.44, 0.16]}
      exchange<i>: {at: [0, 0], size: [0.12, 0.12]}
    zones:
      exchange<i>:
        outline: [[-0.3, -0.2], [0.62, -0.2], [0.62, -0.12], [0.36, 0.1], [0.14, 0.5], [-0.14, 0.5], [-0.3, 0.2]]
    arms:
      producer<i>:
        robot: panda
        at: [0, -0.5]
        park: [0.36, -0.62, 0.2]
        places: [pick<i>, exchange<i>]
        working_space: [[-0.5, -1.3], [0.73, -1.3], [0.73, -0.2], [0.62, -0.2], [0.62, -0.12], [0.36, 0.1],
                        [0.2, 0.3], [-0.2, 0.3], [-0.3, -0.2], [-0.5, -0.2]]

  consumer:
    agents:
      consumer<i>: {arm: consumer<i>, plans: factory/consumer.asl}
    tables:
      table<i>: {at: [-0.62, 0.1], size: [0.76, 1.7]}
    cameras:
      over_bins<i>: {at: [-0.62, 0.74, 1.2]}
    bins:
      squares<i>: {at: [-0.84, 0.74], shape: square}
      circles<i>: {at: [-0.62, 0.74], shape: circle}
      triangles<i>: {at: [-0.40, 0.74], shape: triangle}
    arms:
      consumer<i>:
        robot: panda
        at: [-0.62, 0.22]
        yaw: 90deg
        park: [-0.62, 0.5, 0.2]
        places: [exchange<i-1>, exchange<i>, squares<i>, circles<i>, triangles<i>]
        working_space: [[-1.5, -0.2], [0.26, -0.2], [0.26, 0.2], [0.13, 0.5], [0, 0.5], [0, 1.15], [-1.24, 1.15],
                        [-1.24, 0.5], [-1.37, 0.5], [-1.5, 0.2]]
