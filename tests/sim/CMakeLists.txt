tandem_test(sim
  SOURCES camera_test.cc referee_test.cc simulated_arm_test.cc
  LINKS tandem::launcher tandem::sim tandem::test_support)
