include_guard(GLOBAL)

# Tests that mistakes stop the build, each with one short error that says the right thing. In SOURCE a mistake is
#
#     #ifdef WRONG_some_name
#     // says: text that the error must contain (any number of these lines)
#     // may be said twice (only if a compiler repeats this kind of error)
#     ...the mistake...
#     #else
#     ...its twin, which is right (this branch may be left out)...
#     #endif
#
# Each becomes the test errors.STEM.some_name.COMPILER, for the build's compiler and for Clang if it is installed.
# errors.STEM.twins.COMPILER compiles the file with no mistake at all.
# LINES is how long an error may be: 15 unless given.
function(precept_must_not_compile source)
  cmake_parse_arguments(given "" LINES "" ${ARGN})
  if(NOT given_LINES)
    set(given_LINES 15)
  endif()
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET source STEM stem)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})

  set(compilers ${CMAKE_CXX_COMPILER})
  find_program(PRECEPT_CLANG clang++-19)
  if(PRECEPT_CLANG AND NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    list(APPEND compilers ${PRECEPT_CLANG})
  endif()

  file(STRINGS ${source} mistakes REGEX "^#ifdef WRONG_")
  list(TRANSFORM mistakes REPLACE "^#ifdef WRONG_([A-Za-z0-9_]+).*" "\\1")
  list(REMOVE_DUPLICATES mistakes)
  foreach(compiler ${compilers})
    cmake_path(GET compiler FILENAME tool)
    foreach(mistake ${mistakes} twins)
      add_test(NAME errors.${stem}.${mistake}.${tool}
               COMMAND Python3::Interpreter ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect_error.py --lines ${given_LINES}
                       ${source} ${mistake} -- ${compiler} -std=c++20 -Wall -Wextra -Wpedantic
                       -I${PROJECT_BINARY_DIR}/include -I${PROJECT_SOURCE_DIR}/tests)
      set_tests_properties(errors.${stem}.${mistake}.${tool} PROPERTIES LABELS compile)
    endforeach()
  endforeach()
endfunction()
