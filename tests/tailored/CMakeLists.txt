precept_add_tests(tailored)

# The tailored evaluator needs its rules at compile time, so the build writes random games as declarations.
set(PRECEPT_RANDOM_DECLARATIONS 16 CACHE STRING "How many random games the tailored evaluator is tested on")
mark_as_advanced(PRECEPT_RANDOM_DECLARATIONS)
add_executable(declare_random_games declare_random_games.cpp)
target_link_libraries(declare_random_games PRIVATE precept::precept)
target_include_directories(declare_random_games PRIVATE ${PROJECT_SOURCE_DIR}/tests)
add_custom_command(OUTPUT random_games.inc
                   COMMAND declare_random_games ${PRECEPT_RANDOM_DECLARATIONS} random_games.inc
                   DEPENDS declare_random_games)
target_sources(test_tailored PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/random_games.inc)
target_include_directories(test_tailored PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
