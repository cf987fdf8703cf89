# The factory, with the same plans, and with every arm driven through libfranka. The run starts an
# emulator for each.
format: 1
extends: factory

arms:
  arm1: {driver: franka, address: emulator}
  arm2: {driver: franka, address: emulator}
  arm3: {driver: franka, address: emulator}
