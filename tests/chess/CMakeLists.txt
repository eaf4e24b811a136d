precept_add_tests(chess)

# Debian keeps games off root's path.
find_program(STOCKFISH stockfish PATHS /usr/games REQUIRED)
target_compile_definitions(test_chess PRIVATE STOCKFISH="${STOCKFISH}")
