include(GoogleTest)

add_subdirectory(agents)
add_subdirectory(arms)
add_subdirectory(vision)
add_subdirectory(sim)
