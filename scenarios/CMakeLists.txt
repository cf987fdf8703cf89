tandem_extension(orchard SOURCES orchard/orchard.cc)
tandem_extension(patient-monitor
  SOURCES patient-monitor/monitor.cc patient-monitor/patient.cc patient-monitor/ward.cc)
add_subdirectory(soccer)
add_subdirectory(launcher)
