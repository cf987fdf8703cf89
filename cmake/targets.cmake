# The kinds of target in Tandem. A folder's CMakeLists.txt says only what it holds and links.

# tandem_library(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...]) defines tandem::NAME.
function(tandem_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(tandem_${name} STATIC ${arg_SOURCES})
  add_library(tandem::${name} ALIAS tandem_${name})
  target_include_directories(tandem_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(tandem_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# tandem_schema(NAME FILE.proto [IMPORTS ...]) compiles a wire schema into tandem::NAME.
function(tandem_schema name proto)
  cmake_parse_arguments(arg "" "" "IMPORTS" ${ARGN})
  set(root ${PROJECT_BINARY_DIR}/generated)
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${proto})
  string(REGEX REPLACE "proto$" "pb" stem ${root}/${path})
  file(MAKE_DIRECTORY ${root})
  add_custom_command(OUTPUT ${stem}.cc ${stem}.h DEPENDS ${proto}
    COMMAND protobuf::protoc --proto_path=${PROJECT_SOURCE_DIR} --cpp_out=${root} ${path} VERBATIM)
  tandem_library(${name} SOURCES ${stem}.cc PUBLIC protobuf::libprotobuf-lite ${arg_IMPORTS})
  target_include_directories(tandem_${name} SYSTEM PUBLIC ${root})
  set_target_properties(tandem_${name} PROPERTIES CXX_CLANG_TIDY "")
endfunction()

# tandem_helper(NAME SOURCES ... LINKS ...) defines tandem-NAME, a program that `tandem` starts.
function(tandem_helper name)
  cmake_parse_arguments(arg "" "" "SOURCES;LINKS" ${ARGN})
  add_executable(tandem-${name} ${arg_SOURCES})
  target_link_libraries(tandem-${name} PRIVATE ${arg_LINKS})
  set_target_properties(tandem-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${TANDEM_HELPER_DIR})
  set_property(GLOBAL APPEND PROPERTY TANDEM_HELPERS tandem-${name})
endfunction()

# tandem_extension(NAME SOURCES ...) defines NAME.so, a library for a project to load. It links
# nothing, since `tandem` itself has all that it calls.
function(tandem_extension name)
  cmake_parse_arguments(arg "" "" "SOURCES" ${ARGN})
  add_library(${name} MODULE ${arg_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${TANDEM_HELPER_DIR})
  set_property(GLOBAL APPEND PROPERTY TANDEM_HELPERS ${name})
endfunction()

# tandem_test(NAME SOURCES ... LINKS ...) defines NAME_test, and gives CTest each test in it.
function(tandem_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;LINKS" ${ARGN})
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${arg_LINKS} GTest::gmock_main)
  target_compile_definitions(${name}_test PRIVATE TANDEM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${name} TIMEOUT 900
                       ENVIRONMENT TSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/tsan.supp)
endfunction()
