set(tutorial ${PROJECT_SOURCE_DIR}/docs/tutorial)

precept_add_tests(spelling)
target_include_directories(test_spelling PRIVATE ${tutorial})

add_executable(domineering ${tutorial}/main.cpp ${tutorial}/checked.cpp)
target_link_libraries(domineering PRIVATE precept::precept)
target_compile_options(domineering PRIVATE -O0)
add_test(NAME tutorial COMMAND domineering)
set_tests_properties(tutorial PROPERTIES PASS_REGULAR_EXPRESSION "^75 nodes, 44 games\n$")

include(${PROJECT_SOURCE_DIR}/tests/compile_errors/harness.cmake)
precept_must_not_compile(mistakes.cpp)
precept_must_not_compile(extending_mistakes.cpp)
