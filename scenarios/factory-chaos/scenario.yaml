# The factory, with every fault on. Each chance is that of one fault for each piece that is fed, at
# a moment and on a part of the cell that are drawn from the seed.
format: 1
extends: factory
restarts: 1000

faults:
  kill: {chance: 10%}
  slow_link: {chance: 5%}
  cut_link: {chance: 5%}
  missed_grasp: {chance: 8%}
  dropped_piece: {chance: 5%}
  moved_piece: {chance: 6%}
  taken_piece: {chance: 3%}
  reflex: {chance: 6%}
  touching_pieces: {chance: 6%}
  unknown_piece: {chance: 5%}
  noisy_frame: {chance: 5%}
  late_frame: {chance: 5%}
  blank_frame: {chance: 5%}
