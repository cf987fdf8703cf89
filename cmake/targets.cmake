# The kinds of target in Tandem. A folder's CMakeLists.txt says only what it holds and links.

add_library(tandem_headers INTERFACE)
add_library(tandem::headers ALIAS tandem_headers)
set_target_properties(tandem_headers PROPERTIES EXPORT_NAME headers)
target_compile_features(tandem_headers INTERFACE cxx_std_20)
target_include_directories(tandem_headers INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                                    $<INSTALL_INTERFACE:include/tandem>)

include(${CMAKE_CURRENT_LIST_DIR}/add_library.cmake)

# tandem_library(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...]) defines tandem::NAME.
function(tandem_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(tandem_${name} STATIC ${arg_SOURCES})
  add_library(tandem::${name} ALIAS tandem_${name})
  set_target_properties(tandem_${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(tandem_${name} PUBLIC tandem::headers ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# tandem_compile_apart(NAME) is for the reasoning cycle. With its files compiled together, g++ inlines
# differently, and plans take up to 15% more instructions.
function(tandem_compile_apart name)
  if(CMAKE_BUILD_TYPE MATCHES Rel)
    set_target_properties(tandem_${name} PROPERTIES UNITY_BUILD OFF)
  elseif(TANDEM_SANITIZERS OR CMAKE_CXX_FLAGS MATCHES --coverage)
    target_compile_options(tandem_${name} PRIVATE -fno-inline)  # Or `flatten` takes many minutes.
  endif()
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

# tandem_extension(NAME SOURCES ... [LINKS ...]) defines NAME.so, beside the helpers.
function(tandem_extension name)
  tandem_add_library(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${TANDEM_HELPER_DIR})
  set_property(GLOBAL APPEND PROPERTY TANDEM_HELPERS ${name})
endfunction()

# tandem_host(TARGET) is for a program that loads users' libraries. Those may call anything of the
# agents', so all of that is there, with its symbols exported.
function(tandem_host target)
  foreach(part logic runtime bdi plans fipa agentspeak environment artifacts organisation project)
    set_property(TARGET ${target} PROPERTY LINK_LIBRARY_OVERRIDE_tandem_${part} WHOLE_ARCHIVE)
  endforeach()
  set_target_properties(${target} PROPERTIES ENABLE_EXPORTS ON)
  # A round's messages are made and freed by the thousand, and glibc takes half of the time for it.
  if(NOT TANDEM_SANITIZERS)
    target_link_libraries(${target} PRIVATE ${MIMALLOC_LIBRARY})
  endif()
endfunction()

# tandem_shareable(NAME) lets users' libraries link tandem::NAME itself.
function(tandem_shareable name)
  set_target_properties(tandem_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(tandem_${name} PRIVATE -fno-semantic-interposition)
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

# tandem_python_test(LABEL FILE ...) gives CTest each `test_` method of those files' unittest classes.
function(tandem_python_test label)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(file ${ARGN})
    file(STRINGS ${file} lines REGEX "^(class |    def test_)")
    foreach(line ${lines})
      if(line MATCHES "^class ([A-Za-z]+)")
        set(class ${CMAKE_MATCH_1})
      elseif(line MATCHES "def (test_[a-z0-9_]+)")
        set(test ${class}.${CMAKE_MATCH_1})
        # Debian's own Python is the one that has Debian's packages.
        add_test(NAME ${test} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${test})
        set_tests_properties(${test} PROPERTIES LABELS ${label} TIMEOUT 900 ENVIRONMENT
          "TANDEM_BUILD_DIR=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support;CXX=${CMAKE_CXX_COMPILER}")
      endif()
    endforeach()
  endforeach()
endfunction()
