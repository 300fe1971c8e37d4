# The shared and the static library, from one set of objects.

find_package(Threads REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)

# What it takes to compile code that includes the library's own headers.
add_library(mixwell_internal INTERFACE)
target_include_directories(mixwell_internal INTERFACE include src)
target_link_libraries(mixwell_internal INTERFACE mixwell_dependencies)
# Draws are the same bits on every processor of one instruction set only if the compiler fuses nothing
# on its own and Eigen does not size its blocks by the cache.
target_compile_options(mixwell_internal INTERFACE -ffp-contract=off -fno-math-errno)
target_compile_definitions(mixwell_internal INTERFACE EIGEN_NO_CPUID EIGEN_DONT_PARALLELIZE)

function(mixwell_add_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PRIVATE mixwell_internal)
  target_compile_definitions(${name} PRIVATE MIXWELL_BUILDING)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS src/*.simd.cpp)
file(GLOB_RECURSE plain_sources CONFIGURE_DEPENDS src/*.cpp)
list(REMOVE_ITEM plain_sources ${kernel_sources})
list(FILTER plain_sources EXCLUDE REGEX "/src/cli/[^/]*$")

mixwell_add_objects(mixwell_plain ${plain_sources})
set_source_files_properties(src/api/library.cpp PROPERTIES
                            COMPILE_DEFINITIONS MIXWELL_VERSION="${PROJECT_VERSION}")
set(objects $<TARGET_OBJECTS:mixwell_plain>)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(MIXWELL_INSTRUCTION_SETS sse2 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  set(MIXWELL_INSTRUCTION_SETS neon)
else()
  message(FATAL_ERROR "Mixwell needs x86-64 or 64-bit Arm, not ${CMAKE_SYSTEM_PROCESSOR}")
endif()
set(avx2_flags -mavx2 -mfma)
set(avx512_flags ${avx2_flags} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)

# Each *.simd.cpp is compiled once for each instruction set. The linker keeps one copy of an inline
# function, whichever flags built it, so these objects must share none: xsimd's namespace is renamed,
# and they are always optimised so that helpers from std are inlined. A test checks the result.
foreach(isa IN LISTS MIXWELL_INSTRUCTION_SETS)
  string(TOUPPER ${isa} upper)
  mixwell_add_objects(mixwell_${isa} ${kernel_sources})
  target_compile_options(mixwell_${isa} PRIVATE ${${isa}_flags} -O2)
  target_compile_definitions(mixwell_${isa} PRIVATE MIXWELL_TARGET_${upper} xsimd=xsimd_${isa})
  list(APPEND objects $<TARGET_OBJECTS:mixwell_${isa}>)
endforeach()

add_library(mixwell SHARED ${objects})
add_library(mixwell_static STATIC ${objects})
add_library(mixwell::mixwell ALIAS mixwell)
add_library(mixwell::static ALIAS mixwell_static)
set_target_properties(mixwell PROPERTIES VERSION 1.0.0 SOVERSION 1)
set_target_properties(mixwell_static PROPERTIES OUTPUT_NAME mixwell EXPORT_NAME static)
foreach(library mixwell mixwell_static)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE Threads::Threads)
endforeach()

# A C program that links the static library has to name the C++ runtime itself.
set(MIXWELL_RUNTIME_LIBRARIES ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM MIXWELL_RUNTIME_LIBRARIES ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
target_link_libraries(mixwell_static INTERFACE ${MIXWELL_RUNTIME_LIBRARIES})

# Hidden visibility alone still exports instantiations from std.
if(APPLE)
  target_link_options(mixwell PRIVATE "LINKER:-exported_symbol,_mw_*")
elseif(UNIX)
  set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  target_link_options(mixwell PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(mixwell PROPERTIES LINK_DEPENDS ${exports})
endif()
