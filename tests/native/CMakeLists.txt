precept_add_tests(native)
precept_native(test_native TYPE SmallFrog INCLUDE small_frog.hpp
  DECLARATION precept::games::frog::game HEADER precept/games/frog.hpp SET width=4 height=3)
precept_native(test_native TYPE ConnectFour INCLUDE connect_four.hpp GAME connect4)
precept_native(test_native TYPE games::Chess INCLUDE chess.hpp GAME chess)
precept_native(test_native TYPE games::Draughts INCLUDE draughts.hpp GAME draughts)
precept_native(test_native TYPE games::Hex INCLUDE hex.hpp GAME hex SET size=9)
precept_native(test_native TYPE games::Kalah INCLUDE kalah.hpp GAME kalah)
precept_native(test_native TYPE Troubled INCLUDE troubled.hpp GAME troubled.pddl)
