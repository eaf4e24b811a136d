// The public interface of trees, counts, the solver, the planner, players and the designer's tools. A change that
// breaks this file breaks users. What they answer is tested in their own suites.
#include <precept/engine/runtime.hpp>

#include <concepts>
#include <iterator>

namespace pinned_jobs {

using namespace precept;
using std::optional, std::same_as, std::string, std::uint64_t, std::vector;

/// Whether these members all have the type `Wanted`.
template <class Wanted, class... Types, class... Structs>
constexpr bool have(Types Structs::*...) {
    return (same_as<Types, Wanted> && ...);
}

// Limits and clusters.

static_assert(requires(const std::atomic<bool> cancel, Cluster& cluster) {
    Limits{.threads = 1,
           .memory = 1,
           .time = std::chrono::seconds(1),
           .cancel = &cancel,
           .progress = std::function<void(std::string_view)>()};
    vector{Stop::complete, Stop::time, Stop::memory, Stop::cancelled};
    { Cluster::alone() } -> same_as<Cluster&>;
    { Cluster::join() } -> same_as<std::unique_ptr<Cluster>>;
    { cluster.rank() + cluster.size() + cluster.size_here() } -> same_as<int>;
});

// Trees.

static_assert(std::input_iterator<Tree::Iterator>);
static_assert(requires(const Position root, const Tree tree, const TreeNode node, const string path, Limits limits) {
    Tree(root);
    Tree(root, 1);
    tree.begin().skip_subtree();
    { tree.begin() == tree.end() } -> same_as<bool>;
    { tree.root() } -> same_as<const TreeNode&>;
    { node.position() } -> same_as<const Position&>;
    { node.move() } -> same_as<const string&>;
    { node.depth() } -> same_as<int>;
    { node.children() } -> same_as<vector<TreeNode>>;
    { count_tree(root) } -> same_as<TreeTotals>;
    { count_tree(root, TreeOptions{.depth = 1, .max_nodes = max_written_nodes}, limits) } -> same_as<TreeTotals>;
    { write_tree(root, path, TreeOptions{}, limits) } -> same_as<TreeTotals>;
    { graph_of(root) } -> same_as<Graph>;
    { graph_of(root, GraphOptions{.depth = 1}, limits) } -> same_as<Graph>;
    { write_graph(root, path, GraphOptions{}, limits) } -> same_as<Stop>;
});
static_assert(have<bool>(&TreeTotals::infinite, &TreeTotals::too_large));
static_assert(have<Count>(&TreeTotals::nodes, &TreeTotals::games, &TreeTotals::draws));
static_assert(have<vector<Count>>(&TreeTotals::wins, &TreeTotals::losses, &TreeTotals::plies));
static_assert(have<vector<Graph::Node>>(&Graph::nodes) && have<vector<Graph::Edge>>(&Graph::Node::edges));
static_assert(have<Position>(&Graph::Node::position) && have<int>(&Graph::Node::ply));
static_assert(have<string>(&Graph::Edge::move) && have<std::size_t>(&Graph::Edge::to));

// Counts.

static_assert(requires(const Position position, const Game game, Limits limits, Cluster& cluster) {
    { perft(position, 1) } -> same_as<Perft>;
    { perft(position, 1, PerftOptions{.divide = true}, limits, cluster) } -> same_as<Perft>;
    { playouts(position, 1) } -> same_as<Playouts>;
    { playouts(position, 1, PlayoutsOptions{.seed = 1}, limits, cluster) } -> same_as<Playouts>;
    { count_states(position) } -> same_as<States>;
    { count_states(position, StatesOptions{.depth = 1, .symmetry = true}, limits, cluster) } -> same_as<States>;
    { symmetries(game, limits) } -> same_as<vector<Symmetry>>;
    { transformed(position, Symmetry::half_turn) } -> same_as<Position>;
    { name_of(Symmetry::quarter_turn) } -> same_as<std::string_view>;
    vector{Symmetry::three_quarter_turn, Symmetry::mirror_files, Symmetry::mirror_ranks, Symmetry::mirror_diagonal,
           Symmetry::mirror_antidiagonal};
});
static_assert(have<uint64_t>(&Perft::leaves) && have<std::map<string, uint64_t>>(&Perft::divide));
static_assert(have<uint64_t>(&Playouts::games, &Playouts::plies, &Playouts::draws, &Playouts::unfinished));
static_assert(have<vector<uint64_t>>(&Playouts::wins, &Playouts::losses, &States::plies));
static_assert(have<uint64_t>(&States::positions, &States::moves, &States::finished));
static_assert(have<vector<Symmetry>>(&States::symmetries) && have<int>(&States::bits));

// The solver and players.

static_assert(requires(const Position position, const Game game, const vector<string> cells, Limits limits) {
    { solve(position) } -> same_as<Solution>;
    { solve(position, SolveOptions{.every_move = true}, limits) } -> same_as<Solution>;
    { describe(game, Verdict{.winner = 0, .plies = 1}) } -> same_as<string>;
    vector{Solution::Method::retrograde, Solution::Method::search};
    { random_move(position, 1) } -> same_as<LegalMove>;
    { advise(position) } -> same_as<Advice>;
    { advise(position, 1, limits) } -> same_as<Advice>;
    { check_cells(position, cells) } -> same_as<Decision<LegalMove>>;
});
static_assert(std::regular<Verdict> && have<optional<int>>(&Verdict::winner, &Verdict::plies));
static_assert(have<optional<Verdict>>(&Solution::verdict, &MoveValue::verdict, &Advice::verdict));
static_assert(have<vector<string>>(&Solution::best, &Solution::line) && have<vector<MoveValue>>(&Solution::moves));
static_assert(have<Solution::Method>(&Solution::method) && have<uint64_t>(&Solution::positions));
static_assert(have<string>(&MoveValue::move) && have<int>(&MoveValue::undecided_plies));
static_assert(have<LegalMove>(&Advice::move));

// The planner.

static_assert(std::copyable<Task>);
static_assert(requires(const Task task, const Position position, const Plan plan, const string text, Limits limits) {
    { Task::load(text, text) } -> same_as<Task>;
    { Task::parse(text, text) } -> same_as<Task>;
    { task.name() } -> std::convertible_to<string>;
    { find_plan(task) } -> same_as<PlanSearch>;
    { find_plan(task, PlanOptions{.optimal = true}, limits) } -> same_as<PlanSearch>;
    { find_plan(position, PlanOptions{}, limits) } -> same_as<PlanSearch>;
    { plan.text() } -> same_as<string>;
    { validate(task, text).valid() } -> same_as<bool>;
    { validate(task, text, ValidateOptions{.source = text}, limits) } -> same_as<Validation>;
});
static_assert(have<optional<Plan>>(&PlanSearch::plan) && have<uint64_t>(&PlanSearch::expanded));
static_assert(have<vector<string>>(&Plan::steps, &Flaw::unmet) && have<bool>(&Plan::unit_cost));
static_assert(have<std::int64_t>(&Plan::cost, &Validation::cost) && have<int>(&Validation::steps, &Flaw::line));
static_assert(have<optional<Flaw>>(&Validation::flaw) && have<optional<int>>(&Flaw::step));
static_assert(have<string>(&Flaw::action, &Flaw::message));

// The designer's tools.

static_assert(requires(const Game game, const Position position, const string text, Limits limits) {
    { lint(game).has_mistakes() } -> same_as<bool>;
    { lint(game, LintOptions{.effort = 1, .seed = 1}, limits) } -> same_as<LintReport>;
    { evaluate(position, text).holds() } -> same_as<bool>;
    { export_rules(game) + program_listing(game) + native_header(game, text) } -> same_as<string>;
});
static_assert(have<vector<Finding>>(&LintReport::findings) && have<uint64_t>(&LintReport::positions));
static_assert(have<bool>(&LintReport::exhaustive, &Finding::mistake) && have<Finding::Kind>(&Finding::kind));
static_assert(have<string>(&Finding::message, &Finding::place) && have<optional<vector<string>>>(&Finding::moves));
static_assert(have<vector<string>>(&Evaluation::variables, &Evaluation::cells));
static_assert(have<vector<vector<string>>>(&Evaluation::bindings));

// What long jobs have in common.

static_assert(have<Stop>(&TreeTotals::stop, &Graph::stop, &Perft::stop, &Playouts::stop, &States::stop, &Solution::stop,
                         &PlanSearch::stop, &Validation::stop, &LintReport::stop));
static_assert(have<double>(&TreeTotals::seconds, &Perft::seconds, &Playouts::seconds, &States::seconds,
                           &Solution::seconds, &PlanSearch::seconds));

}  // namespace pinned_jobs
