tandem_library(recording
  SOURCES destination.cc format.cc playback.cc readable_tables.cc recorder.cc store.cc
  PUBLIC tandem::observation tandem::common
  PRIVATE tandem::scene fmt::fmt PkgConfig::xxhash SQLiteCpp)
