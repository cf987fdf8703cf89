tandem_helper(teach SOURCES classroom.cc main.cc
  LINKS tandem::common tandem::detect tandem::platform tandem::restaging CLI11::CLI11 fmt::fmt opencv::imgcodecs)
