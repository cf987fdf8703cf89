tandem_library(common SOURCES spelling.cc PRIVATE fmt::fmt)
tandem_shareable(common)
