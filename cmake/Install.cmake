# The header, both libraries, mixwell.pc and the CMake package.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mixwell)

install(TARGETS mixwell mixwell_static EXPORT mixwell-targets)
install(FILES include/mixwell.h TYPE INCLUDE)
install(EXPORT mixwell-targets NAMESPACE mixwell:: DESTINATION ${package_dir})
write_basic_package_version_file(mixwell-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/mixwell-config.cmake ${PROJECT_BINARY_DIR}/mixwell-config-version.cmake
        DESTINATION ${package_dir})

# Paths in mixwell.pc are relative to the file, so that `cmake --install --prefix` works.
file(RELATIVE_PATH PC_TO_INCLUDE ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM MIXWELL_RUNTIME_LIBRARIES PREPEND -l OUTPUT_VARIABLE PC_PRIVATE_LIBRARIES)
list(JOIN PC_PRIVATE_LIBRARIES " " PC_PRIVATE_LIBRARIES)
configure_file(cmake/mixwell.pc.in mixwell.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/mixwell.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
