cmake_minimum_required(VERSION 3.22)
project(mixwell VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Bayesian inference by MCMC behind a C interface")

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()
option(MIXWELL_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(MIXWELL_BENCHMARKS "Build the benchmarks" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 99)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)

include(GNUInstallDirs)
include(cmake/Library.cmake)
include(cmake/Install.cmake)

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
