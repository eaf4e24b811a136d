precept_add_tests(mirror THREADED)

include(${PROJECT_SOURCE_DIR}/tests/compile_errors/harness.cmake)
precept_must_not_compile(errors/known.cpp LINES 20)
precept_must_not_compile(errors/views.cpp)
