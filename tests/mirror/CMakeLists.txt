precept_add_tests(mirror THREADED)

include(${PROJECT_SOURCE_DIR}/tests/compile_errors/harness.cmake)
precept_must_not_compile(errors/known.cpp LINES 20)
precept_must_not_compile(errors/views.cpp)

if(PRECEPT_BENCHMARKS AND LINUX)
  add_test(NAME checking_links_no_compiler
           COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DPROGRAM=$<TARGET_FILE:checking_size_bench>
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/links_no_compiler.cmake)
endif()
