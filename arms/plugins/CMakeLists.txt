# Assimp and OMPL are slow to load and seldom needed, so each is behind a library that is opened on
# first use.
tandem_extension(assimp_reader SOURCES assimp_reader.cc LINKS Eigen3::Eigen PkgConfig::assimp)
tandem_extension(ompl_finder SOURCES ompl_finder.cc LINKS Eigen3::Eigen ompl::ompl)

tandem_library(plugins SOURCES plugins.cc PUBLIC tandem::arms PRIVATE ${CMAKE_DL_LIBS})
