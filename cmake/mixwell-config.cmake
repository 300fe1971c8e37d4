# Provides mixwell::mixwell (shared) and mixwell::static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/mixwell-targets.cmake)
