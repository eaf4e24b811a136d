find_package(doctest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC precept::precept doctest::doctest fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# The tests' own code is not what is slow, and optimising it triples the time to build.
target_compile_options(test_main INTERFACE -O0)

# Makes the doctest program test_NAME from the current folder's *_test.cpp. It runs in the project's root.
function(precept_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_main)
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
