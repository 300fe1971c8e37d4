# The `mixwell` command, a client of the public header only.

find_package(CLI11 REQUIRED CONFIG)

file(GLOB command_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(mixwell_cli ${command_sources})
set_target_properties(mixwell_cli PROPERTIES OUTPUT_NAME mixwell RUNTIME_OUTPUT_DIRECTORY bin)
target_include_directories(mixwell_cli PRIVATE src)
target_link_libraries(mixwell_cli PRIVATE CLI11::CLI11 mixwell_dependencies)
# None of its own code is hot, and CLI11 is slow to optimise.
target_compile_options(mixwell_cli PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)

if(MIXWELL_STATIC_COMMAND)
  # Loading the shared C++ runtime takes longer than loading a small model does. The objects stand in
  # for mixwell::static, which would name that runtime.
  target_sources(mixwell_cli PRIVATE $<TARGET_PROPERTY:mixwell_static,SOURCES>)
  target_include_directories(mixwell_cli PRIVATE include)
  target_link_libraries(mixwell_cli PRIVATE Threads::Threads)
  target_link_options(mixwell_cli PRIVATE $<$<PLATFORM_ID:Linux>:-static-libstdc++ -static-libgcc>)
else()
  target_link_libraries(mixwell_cli PRIVATE mixwell::mixwell)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(mixwell_cli PROPERTIES INSTALL_RPATH
                        $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${bin_to_lib})
endif()

install(TARGETS mixwell_cli)
