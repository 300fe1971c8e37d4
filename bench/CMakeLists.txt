find_package(benchmark REQUIRED CONFIG)

add_executable(bench_likelihoods likelihoods.cpp likelihoods_plain.c)
set_source_files_properties(likelihoods_plain.c PROPERTIES COMPILE_OPTIONS -O3)
target_link_libraries(bench_likelihoods PRIVATE mixwell::mixwell benchmark::benchmark m)

foreach(name efficiency text)
  add_executable(bench_${name} ${name}.cpp)
  target_link_libraries(bench_${name} PRIVATE mixwell::mixwell benchmark::benchmark)
endforeach()

# What the comparison with peers loads through ctypes. It runs only where it is built.
file(GLOB native_sources CONFIGURE_DEPENDS peers/native/*.cpp)
add_library(bench_native MODULE ${native_sources})
target_include_directories(bench_native PRIVATE ${PROJECT_SOURCE_DIR}/include)
# GCC 12 takes the undefined operands inside its own AVX-512 intrinsics for mistakes.
target_compile_options(bench_native PRIVATE -O3 -march=native -fopenmp-simd -fno-math-errno
                       $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized -Wno-maybe-uninitialized>)
target_link_libraries(bench_native PRIVATE mixwell_dependencies)
