# The patient monitor, with each agent in a process of its own. It is no medical device.
format: 1
libraries: [patient-monitor.so]

agents:
  thermometer: {behaviours: [Thermometer], beliefs: [days(7), 'readings("")']}
  pulse_meter: {behaviours: [PulseMeter], beliefs: [days(7), 'readings("")']}
  assessor: {behaviours: [Assessor], beliefs: [days(7)]}
