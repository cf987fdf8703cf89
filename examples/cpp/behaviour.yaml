format: 1
libraries: [build/behaviour.so]
agents:
  clerk: {plans: behaviour.asl, behaviours: [shift_bell]}
