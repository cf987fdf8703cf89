add_subdirectory(cell)
add_subdirectory(devices)
add_subdirectory(behaviours)
