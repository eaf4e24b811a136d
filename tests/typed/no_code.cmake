# Fails unless the only function in OBJECT is the one that no_code.cpp writes out, and nothing of the library is there.
execute_process(COMMAND ${NM} --demangle ${OBJECT} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [TtWw] [^\n]*" functions "${symbols}")
if(NOT functions STREQUAL " T plies_checked()" OR symbols MATCHES "precept")
  message(FATAL_ERROR "A checked game left these behind:\n${symbols}")
endif()
