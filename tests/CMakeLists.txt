find_package(GTest REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED CONFIG)

# One program for each folder of *_test.cpp files. EVERY_ISA runs it once for each instruction set;
# the program reports a skip for those that this processor lacks.
function(mixwell_add_tests folder)
  cmake_parse_arguments(ARG "EVERY_ISA" "" "LINK" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources} main.cpp)
  target_include_directories(${folder}_tests PRIVATE .)
  target_compile_options(${folder}_tests PRIVATE -O1)
  target_compile_definitions(${folder}_tests PRIVATE TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(${folder}_tests PRIVATE GTest::gmock ${ARG_LINK})
  if(NOT ARG_EVERY_ISA)
    add_test(NAME ${folder} COMMAND ${folder}_tests)
    return()
  endif()
  foreach(isa IN LISTS MIXWELL_INSTRUCTION_SETS)
    add_test(NAME ${folder}.${isa} COMMAND ${folder}_tests)
    set_tests_properties(${folder}.${isa} PROPERTIES ENVIRONMENT MIXWELL_ISA=${isa}
                         SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

if(TARGET mixwell_cli)
  add_test(NAME cli COMMAND pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli PROPERTIES ENVIRONMENT MIXWELL=$<TARGET_FILE:mixwell_cli>)

  # Models with reference posteriors from CmdStan, if the checkout has them for a neighbour.
  set(suite_check ${PROJECT_SOURCE_DIR}/../shared/suite/check.py)
  if(EXISTS ${suite_check})
    add_test(NAME suite COMMAND python3 ${suite_check} --mixwell $<TARGET_FILE:mixwell_cli>)
  endif()
endif()

set(internals mixwell::static mixwell_internal)
mixwell_add_tests(support LINK ${internals})
mixwell_add_tests(simd EVERY_ISA LINK ${internals} reference_rows)
mixwell_add_tests(distributions EVERY_ISA LINK ${internals} reference_rows)
mixwell_add_tests(model LINK ${internals})
mixwell_add_tests(draws LINK ${internals})
mixwell_add_tests(samplers LINK ${internals})
mixwell_add_tests(io LINK ${internals})
mixwell_add_tests(language LINK ${internals})
mixwell_add_tests(library LINK mixwell::mixwell)
mixwell_add_tests(math EVERY_ISA LINK ${internals} reference_rows)
mixwell_add_tests(syntax LINK ${internals})
mixwell_add_tests(api LINK mixwell::mixwell)

add_library(reference_rows STATIC reference_rows.cpp)
target_compile_options(reference_rows PRIVATE -O0)
target_compile_definitions(reference_rows PRIVATE TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(reference_rows PRIVATE nlohmann_json::nlohmann_json)

# The vector functions are templates, so their tests build them as the library builds its kernels.
foreach(isa IN LISTS MIXWELL_INSTRUCTION_SETS)
  add_library(functions_${isa} OBJECT simd/functions/functions.simd.cpp)
  foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS)
    set_property(TARGET functions_${isa} PROPERTY ${property}
                 $<TARGET_PROPERTY:mixwell_${isa},${property}>)
  endforeach()
  target_link_libraries(functions_${isa} PRIVATE mixwell_internal)
  target_link_libraries(simd_tests PRIVATE functions_${isa})
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_install.sh ${PROJECT_BINARY_DIR})
  foreach(isa IN LISTS MIXWELL_INSTRUCTION_SETS)
    add_test(NAME isolation.${isa} COMMAND_EXPAND_LISTS COMMAND
             ${CMAKE_CURRENT_SOURCE_DIR}/check_isolation.sh ${isa} $<TARGET_OBJECTS:mixwell_${isa}>)
  endforeach()
endif()

# Each package checks itself against an installed library and command, as its users would have them.
set(MIXWELL_TESTED_BINDINGS "" CACHE STRING "The folders of bindings/ to test")
set(prefix ${PROJECT_BINARY_DIR}/prefix)
set(libraries ${prefix}/${CMAKE_INSTALL_LIBDIR})
add_test(NAME prefix COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(prefix PROPERTIES FIXTURES_SETUP installed)
foreach(binding IN LISTS MIXWELL_TESTED_BINDINGS)
  add_test(NAME bindings.${binding} COMMAND ${PROJECT_SOURCE_DIR}/bindings/${binding}/check.sh)
  set_tests_properties(bindings.${binding} PROPERTIES COST 100 FIXTURES_REQUIRED installed)
  set_property(TEST bindings.${binding} PROPERTY ENVIRONMENT_MODIFICATION
               PATH=path_list_prepend:${prefix}/bin LD_LIBRARY_PATH=path_list_prepend:${libraries}
               PKG_CONFIG_PATH=path_list_prepend:${libraries}/pkgconfig)
endforeach()
