tandem_test(sim
  SOURCES camera_test.cc control_box_test.cc emulator_test.cc gripper_test.cc hindrances_test.cc
          mirror_test.cc referee_test.cc setpoint_test.cc simulated_arm_test.cc
  LINKS tandem::emulator tandem::launcher tandem::server tandem::test_support)
