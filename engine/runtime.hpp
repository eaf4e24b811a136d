#pragma once

// The whole runtime library. mirror/known.hpp, which crosses to the compile-time layer, is apart because it is slow to
// compile.
#include <precept/engine/cluster/cluster.hpp>    // IWYU pragma: export
#include <precept/engine/design/evaluate.hpp>    // IWYU pragma: export
#include <precept/engine/design/export.hpp>      // IWYU pragma: export
#include <precept/engine/design/lint.hpp>        // IWYU pragma: export
#include <precept/engine/formats/positions.hpp>  // IWYU pragma: export
#include <precept/engine/mirror/game.hpp>        // IWYU pragma: export
#include <precept/engine/mirror/match.hpp>       // IWYU pragma: export
#include <precept/engine/mirror/position.hpp>    // IWYU pragma: export
#include <precept/engine/mirror/refusal.hpp>     // IWYU pragma: export
#include <precept/engine/native/generate.hpp>    // IWYU pragma: export
#include <precept/engine/planner/plan.hpp>       // IWYU pragma: export
#include <precept/engine/planner/task.hpp>       // IWYU pragma: export
#include <precept/engine/planner/validate.hpp>   // IWYU pragma: export
#include <precept/engine/players/players.hpp>    // IWYU pragma: export
#include <precept/engine/players/pointing.hpp>   // IWYU pragma: export
#include <precept/engine/solver/solve.hpp>       // IWYU pragma: export
#include <precept/engine/states/states.hpp>      // IWYU pragma: export
#include <precept/engine/states/symmetry.hpp>    // IWYU pragma: export
#include <precept/engine/support/limits.hpp>     // IWYU pragma: export
#include <precept/engine/trees/graph.hpp>        // IWYU pragma: export
#include <precept/engine/trees/totals.hpp>       // IWYU pragma: export
#include <precept/engine/trees/tree.hpp>         // IWYU pragma: export
#include <precept/engine/trees/write.hpp>        // IWYU pragma: export
#include <precept/engine/walks/perft.hpp>        // IWYU pragma: export
#include <precept/engine/walks/playouts.hpp>     // IWYU pragma: export
