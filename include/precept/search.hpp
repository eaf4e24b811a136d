// Walking a game: perft, random games, trees, distinct positions, proofs, the solver and the computer player.
#pragma once

// IWYU pragma: begin_exports
#include <precept/engine/search/balance/series.hpp>
#include <precept/engine/search/balance/study.hpp>
#include <precept/engine/search/chance/expectation.hpp>
#include <precept/engine/search/checkpoint/checkpoint.hpp>
#include <precept/engine/search/cluster/cluster.hpp>
#include <precept/engine/search/players/players.hpp>
#include <precept/engine/search/proofs/prove.hpp>
#include <precept/engine/search/secrets/equilibrium.hpp>
#include <precept/engine/search/solver/margin.hpp>
#include <precept/engine/search/solver/solve.hpp>
#include <precept/engine/search/states/states.hpp>
#include <precept/engine/search/symmetry/symmetry.hpp>
#include <precept/engine/search/trees/graph.hpp>
#include <precept/engine/search/trees/totals.hpp>
#include <precept/engine/search/trees/tree.hpp>
#include <precept/engine/search/trees/write.hpp>
#include <precept/engine/search/walks/perft.hpp>
#include <precept/engine/search/walks/playouts.hpp>
#include <precept/engine/support/limits.hpp>
#include <precept/game.hpp>
// IWYU pragma: end_exports
