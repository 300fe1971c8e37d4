find_package(benchmark REQUIRED CONFIG)

add_executable(bench_likelihoods likelihoods.cpp likelihoods_plain.c)
set_source_files_properties(likelihoods_plain.c PROPERTIES COMPILE_OPTIONS -O3)
target_link_libraries(bench_likelihoods PRIVATE mixwell::mixwell benchmark::benchmark m)

foreach(name efficiency text)
  add_executable(bench_${name} ${name}.cpp)
  target_link_libraries(bench_${name} PRIVATE mixwell::mixwell benchmark::benchmark)
endforeach()
