tandem_library(fake_panda SOURCES fake_panda.cc PUBLIC tandem::franka)

tandem_test(franka SOURCES franka_driver_test.cc motion_test.cc LINKS tandem::fake_panda)

tandem_test(franka_realtime SOURCES realtime_test.cc LINKS tandem::fake_panda)
target_link_options(franka_realtime_test PRIVATE LINKER:--wrap=malloc,--wrap=pthread_mutex_lock)
