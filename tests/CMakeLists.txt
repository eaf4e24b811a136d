find_package(doctest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC precept::precept doctest::doctest fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# From Clang 22 on, doctest names its functions by line number, and those names clash when files are compiled as one.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  target_compile_options(test_main PUBLIC -DDOCTEST_COUNTER=__COUNTER__ -Wno-c2y-extensions)
endif()
# The tests' own code is not what is slow, and optimising it triples the time to build.
target_compile_options(test_main INTERFACE -O0)

# What the sanitizers need built: the tests with the label `suite`, and those of them that are also `threaded`.
add_custom_target(suites)
add_custom_target(threaded_suites)

# Makes the doctest program test_NAME from the current folder's *_test.cpp. It runs in the project's root.
# A suite that starts threads says THREADED.
function(precept_add_tests name)
  cmake_parse_arguments(suite THREADED "" "" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_main)
  precept_unite_folders(test_${name})
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_property(TEST ${name} APPEND PROPERTY LABELS suite)
  add_dependencies(suites test_${name})
  if(suite_THREADED)
    set_property(TEST ${name} APPEND PROPERTY LABELS threaded)
    add_dependencies(threaded_suites test_${name})
  endif()
endfunction()

# Programs written for release 1.0 still compile. tests/install/run tries the same file against an installation.
add_library(first_release OBJECT install/first_release.cpp)
target_link_libraries(first_release PRIVATE precept::precept)

# Each tests/fuzz/NAME_fuzz.cpp is a libFuzzer program, build/tests/NAME_fuzz.
if(PRECEPT_FUZZ)
  add_custom_target(fuzzers)
  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
  foreach(source ${fuzzers})
    cmake_path(GET source STEM fuzzer)
    add_executable(${fuzzer} ${source} fuzz/initialise.cpp)
    target_link_libraries(${fuzzer} PRIVATE precept::precept fmt::fmt)
    target_include_directories(${fuzzer} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${fuzzer})
  endforeach()
endif()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
