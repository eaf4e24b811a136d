cmake_minimum_required(VERSION 3.25)
project(precept VERSION 1.0.0 DESCRIPTION "A type-safe rules and planning engine" LANGUAGES CXX)

option(PRECEPT_TESTS "Build the tests" OFF)
option(PRECEPT_BENCHMARKS "Build the benchmarks" OFF)
option(PRECEPT_MPI "Share perft, playouts and states between MPI ranks" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wpedantic)

# Headers are included as <precept/...>, from the source tree as from an installed one.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/precept)
foreach(folder rules engine games)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/include/precept/${folder} SYMBOLIC)
endforeach()

find_package(Boost 1.74 REQUIRED)
add_library(precept_rules INTERFACE)
add_library(precept::rules ALIAS precept_rules)
target_compile_features(precept_rules INTERFACE cxx_std_20)
target_include_directories(precept_rules INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_link_libraries(precept_rules INTERFACE Boost::headers)

add_subdirectory(engine)
if(EXISTS ${PROJECT_SOURCE_DIR}/cli/CMakeLists.txt)
  add_subdirectory(cli)
endif()
if(PRECEPT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
