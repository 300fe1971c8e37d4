# The header-only libraries that the library is built from, as the target mixwell_dependencies.

add_library(mixwell_dependencies INTERFACE)

# Source packages carry these headers with them: see packaging/bundle_headers.sh.
set(bundle ${PROJECT_SOURCE_DIR}/third_party.tar.xz)
if(EXISTS ${bundle})
  set(unpacked ${PROJECT_BINARY_DIR}/third_party)
  file(ARCHIVE_EXTRACT INPUT ${bundle} DESTINATION ${unpacked})
  target_include_directories(mixwell_dependencies SYSTEM INTERFACE ${unpacked}/include)
  return()
endif()

find_package(Eigen3 REQUIRED NO_MODULE)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(cereal REQUIRED)
# Debian's package for xsimd asks to link a library, xtl, that it neither needs nor installs.
find_path(XSIMD_INCLUDE_DIR xsimd/xsimd.hpp REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
target_include_directories(mixwell_dependencies SYSTEM INTERFACE ${XSIMD_INCLUDE_DIR}
                           ${RANDOM123_INCLUDE_DIR} ${RAPIDJSON_INCLUDE_DIR}
                           ${FAST_FLOAT_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(mixwell_dependencies INTERFACE Eigen3::Eigen Boost::headers cereal::cereal)
