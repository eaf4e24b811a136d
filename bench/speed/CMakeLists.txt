# Hand-written code gets the best that the compiler can do for this processor, and so does a user's own search.
add_executable(yardstick yardstick.cpp)
target_compile_features(yardstick PRIVATE cxx_std_20)
add_executable(own_search own_search.cpp)
target_link_libraries(own_search PRIVATE precept::precept)
precept_native(own_search TYPE ConnectFour INCLUDE connect_four.hpp
  DECLARATION precept::games::connect4::game HEADER precept/games/connect4.hpp)
foreach(program yardstick own_search)
  target_compile_options(${program} PRIVATE -O3 -march=native)
  add_dependencies(benchmarks ${program})
endforeach()
