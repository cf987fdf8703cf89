format: 1
libraries: [build/artifact.so]
agents:
  ann: {plans: artifact.asl, beliefs: [tray(buns)]}
  bob: {plans: artifact.asl, beliefs: [tray(loaves)]}
workspaces:
  kitchen:
    artifacts:
      oven: {class: bakery.Oven(600), focused_by: [ann, bob]}
