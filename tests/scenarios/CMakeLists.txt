tandem_test(scenarios
  SOURCES cores_test.cc real_devices_test.cc scenario_test.cc
  LINKS tandem::calibration_file tandem::launcher tandem::test_support)
