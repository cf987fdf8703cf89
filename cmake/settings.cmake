# How every target is compiled, and where it lands.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
# A fused multiply-add rounds differently, and a seed must give the same run bit for bit.
add_compile_options(-ffp-contract=off)
# A program loads only the shared libraries that it calls: OpenCV alone takes 9 ms to start.
add_link_options(LINKER:--as-needed)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # g++ takes each included source for a header, where a coroutine's own lambdas would be a risk.
  add_compile_options(-Wno-subobject-linkage)
endif()
if(TANDEM_STRICT)
  add_compile_options(-Werror)
endif()
if(TANDEM_SANITIZERS)
  add_compile_options(-fsanitize=${TANDEM_SANITIZERS} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TANDEM_SANITIZERS})
endif()

# The build tree is laid out like an installation, so `tandem` finds its parts in one way.
set(TANDEM_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(TANDEM_HELPER_DIR ${PROJECT_BINARY_DIR}/libexec/tandem)
set(TANDEM_DATA_DIR ${PROJECT_BINARY_DIR}/share/tandem)
file(MAKE_DIRECTORY ${TANDEM_DATA_DIR})
foreach(folder assets python scenarios)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${TANDEM_DATA_DIR}/${folder} SYMBOLIC)
endforeach()
