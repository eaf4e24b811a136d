# Fails if PROGRAM, which only checks moves, holds any of the compiler of rules. That would double its size.
execute_process(COMMAND ${NM} --demangle ${PROGRAM} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES "precept::Position::check")
  message(FATAL_ERROR "${PROGRAM} has no symbols to judge by")
endif()
if(symbols MATCHES "[^\n]*(bitboard::Translator|Assembler|bundled_games)[^\n]*")
  message(FATAL_ERROR "Checking a move has brought in ${CMAKE_MATCH_0}")
endif()
