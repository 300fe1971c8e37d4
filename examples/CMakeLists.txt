# Builds within Mixwell's tree or, on its own, against an installed Mixwell.
cmake_minimum_required(VERSION 3.22)
project(mixwell_examples C)
if(PROJECT_IS_TOP_LEVEL)
  find_package(mixwell REQUIRED)
endif()

add_library(examples_common OBJECT common.c)
target_link_libraries(examples_common PUBLIC mixwell::mixwell m)
foreach(example first normal_scale sunspots mixture change_point poisson_rates approximate)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE examples_common)
endforeach()
