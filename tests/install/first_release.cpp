// Every header path that release 1.0 gave its users. Each is followed by a name that it must bring, and comes before
// the headers that include it. NOLINTBEGIN(misc-unused-using-decls)

#include <precept/engine/support/limits.hpp>
using precept::Limits;

#include <precept/engine/mirror/game.hpp>
using precept::Game;

#include <precept/engine/mirror/refusal.hpp>
using precept::Refused;

#include <precept/engine/mirror/position.hpp>
using precept::LegalMove;

#include <precept/engine/mirror/match.hpp>
using precept::Match;

#include <precept/engine/formats/positions.hpp>
using precept::from_json;

#include <precept/engine/design/evaluate.hpp>
using precept::Evaluation;

#include <precept/engine/design/export.hpp>
using precept::export_rules;

#include <precept/engine/design/lint.hpp>
using precept::LintReport;

#include <precept/engine/native/generate.hpp>
using precept::native_header;

#include <precept/engine/native/native.hpp>
using precept::NativePosition;

#include <precept/engine/cluster/cluster.hpp>
using precept::Cluster;

#include <precept/engine/walks/perft.hpp>
using precept::PerftOptions;

#include <precept/engine/walks/playouts.hpp>
using precept::PlayoutsOptions;

#include <precept/engine/states/symmetry.hpp>
using precept::transformed;

#include <precept/engine/states/states.hpp>
using precept::count_states;

#include <precept/engine/trees/tree.hpp>
using precept::TreeNode;

#include <precept/engine/trees/graph.hpp>
using precept::graph_of;

#include <precept/engine/trees/totals.hpp>
using precept::count_tree;

#include <precept/engine/trees/write.hpp>
using precept::write_tree;

#include <precept/engine/solver/solve.hpp>
using precept::SolveOptions;

#include <precept/engine/players/pointing.hpp>
using precept::check_cells;

#include <precept/engine/players/players.hpp>
using precept::advise;

#include <precept/engine/planner/task.hpp>
using precept::Task;

#include <precept/engine/planner/plan.hpp>
using precept::find_plan;

#include <precept/engine/planner/validate.hpp>
using precept::ValidateOptions;

#include <precept/rules/declare.hpp>
using precept::start;

#include <precept/games/frog.hpp>
using precept::games::frog::game;

#include <precept/engine/mirror/known.hpp>
using precept::value_of;

#include <precept/engine/runtime.hpp>
// NOLINTEND(misc-unused-using-decls)
