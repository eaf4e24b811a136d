#include <precept/batch.hpp>

int actions_of(const char* game) { return precept::Batch(precept::Game::open(game), 1).actions().size(); }
