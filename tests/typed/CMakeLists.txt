precept_add_tests(typed)

include(${PROJECT_SOURCE_DIR}/tests/compile_errors/harness.cmake)
precept_must_not_compile(errors/frog.cpp)
precept_must_not_compile(errors/chess.cpp)
precept_must_not_compile(errors/ranges.cpp)
precept_must_not_compile(errors/misuse.cpp LINES 25)
precept_must_not_compile(errors/unevaluated.cpp LINES 20)
precept_must_not_compile(errors/trees.cpp LINES 20)
precept_must_not_compile(device_test.cpp)
precept_must_not_compile(lock_test.cpp LINES 16)

# Unoptimised, so that the lack of code is not the optimiser's doing.
add_library(checked_game OBJECT no_code.cpp)
target_link_libraries(checked_game PRIVATE precept::rules)
target_compile_options(checked_game PRIVATE -O0 -fno-sanitize=all)
add_test(NAME checked_game_leaves_no_code
         COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJECT=$<TARGET_OBJECTS:checked_game>
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/no_code.cmake)

add_library(carried_object OBJECT carried.cpp)
target_link_libraries(carried_object PRIVATE precept::rules)
target_compile_options(carried_object PRIVATE -O2 -fno-sanitize=all)
add_test(NAME typestate_costs_no_code
         COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJECT=$<TARGET_OBJECTS:carried_object>
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/same_code.cmake)
