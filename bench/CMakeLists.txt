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

# For a game of the user's own, checking.py gives its header and the name of its Declaration.
if(PRECEPT_OWN_HEADER AND EXISTS "${PRECEPT_OWN_HEADER}")
  add_executable(checking_own_bench EXCLUDE_FROM_ALL checking_bench.cpp)
  target_compile_definitions(checking_own_bench PRIVATE "OWN_HEADER=\"${PRECEPT_OWN_HEADER}\"" OWN_GAME=${PRECEPT_OWN_GAME})
  target_link_libraries(checking_own_bench PRIVATE precept::precept fmt::fmt benchmark::benchmark)
endif()

add_subdirectory(speed)
