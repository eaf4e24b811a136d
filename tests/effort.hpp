#pragma once

#include <string>

/// How many plies of a bundled game to give to the plain evaluator. A few games get fewer than usual, since it takes a
/// hundred times as long over them.
inline int plies_for_plain(const std::string& game, int usual) {
    return game == "amazons" || game == "go" || game == "quoridor" ? usual / 12 + 1 : usual;
}
