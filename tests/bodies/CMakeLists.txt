tandem_test(bodies
  SOURCES patient_monitor_test.cc pitch_test.cc soccer_body_test.cc soccer_test.cc
  LINKS soccer_parts tandem::test_support)
add_dependencies(bodies_test tandem)
