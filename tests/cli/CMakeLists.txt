# A suite that links this can include "cli/program.hpp" and run the program as a user does.
add_library(test_program INTERFACE)
target_compile_definitions(test_program INTERFACE PRECEPT_PROGRAM="$<TARGET_FILE:precept>")
add_dependencies(test_program precept)

precept_add_tests(cli)
target_link_libraries(test_cli PRIVATE test_program)
target_compile_definitions(test_cli PRIVATE PACKAGE_VERSION="${PROJECT_VERSION}")

# Preloaded into the program, this stands for a system that has few threads to give.
add_library(few_threads MODULE few_threads.cpp)
target_link_libraries(few_threads PRIVATE ${CMAKE_DL_LIBS})
target_compile_options(few_threads PRIVATE -fno-sanitize=all)
target_link_options(few_threads PRIVATE -fno-sanitize=all)
target_compile_definitions(test_program INTERFACE FEW_THREADS="$<TARGET_FILE:few_threads>")
add_dependencies(test_program few_threads)
