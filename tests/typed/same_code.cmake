# Fails unless the two functions of carried.cpp have the same size in OBJECT, and nothing of the library is there.
execute_process(COMMAND ${NM} --demangle --print-size ${OBJECT} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "([0-9a-f]+) T by_hand" found "${symbols}")
if(NOT found OR NOT symbols MATCHES "${CMAKE_MATCH_1} T carried" OR symbols MATCHES "precept")
  message(FATAL_ERROR "A Typestate left code behind:\n${symbols}")
endif()
