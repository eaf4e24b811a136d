find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)

# Each NAME_bench.cpp is a program, build/bench/NAME_bench. One without a main() of its own gets Google Benchmark's.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE precept::precept fmt::fmt benchmark::benchmark_main)
  add_dependencies(benchmarks ${name})
endforeach()

add_subdirectory(speed)
