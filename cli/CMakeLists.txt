find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

# Everything but main(), so that tests can link it. Nothing refers to a command, which registers itself, so a static
# library would drop it: hence an object library.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(precept_cli OBJECT ${sources})
target_include_directories(precept_cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(precept_cli PUBLIC precept::precept fmt::fmt Threads::Threads PRIVATE CLI11::CLI11)

# CLI11 runs once, on a few words, and optimising it would be the slowest step of the build.
set_source_files_properties(frame/arguments.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

# A subfolder adds its own libraries and generated sources to precept_cli.
file(GLOB additions CONFIGURE_DEPENDS */sources.cmake)
foreach(addition ${additions})
  include(${addition})
endforeach()

add_executable(precept main.cpp)
target_link_libraries(precept PRIVATE precept_cli)
set_target_properties(precept PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
