# A suite that links this can include "cli/program.hpp" and run the program as a user does.
add_library(test_program INTERFACE)
target_compile_definitions(test_program INTERFACE PRECEPT_PROGRAM="$<TARGET_FILE:precept>")
add_dependencies(test_program precept)

precept_add_tests(cli)
target_link_libraries(test_cli PRIVATE test_program)
