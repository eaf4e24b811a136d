// The least program that checks a game at run time. bench/checking.py reports its size.
#include <precept/engine/mirror/values/match.hpp>
#include <precept/games/frog.hpp>

int main(int argc, char** argv) {
    precept::Match match{precept::Game(precept::games::frog::game)};
    return argc == 2 && !match.replay(argv[1]) ? 0 : 1;
}
