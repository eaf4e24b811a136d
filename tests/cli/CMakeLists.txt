# A suite that links this can include "cli/program.hpp" and run the program as a user does.
add_library(test_program INTERFACE)
set(program $<TARGET_FILE:precept>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  file(GENERATE OUTPUT emulated_precept CONTENT "#!/bin/sh\nexec ${emulator} '${program}' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/emulated_precept)
endif()
# A limit on memory or threads would fall on an emulator itself, so under one the tests of such limits are skipped.
target_compile_definitions(test_program INTERFACE
  PRECEPT_PROGRAM="${program}" PRECEPT_IS_EMULATED=$<BOOL:${emulator}>)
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
