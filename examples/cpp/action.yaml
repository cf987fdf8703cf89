format: 1
libraries: [build/action.so]
agents:
  clerk: {plans: action.asl}
