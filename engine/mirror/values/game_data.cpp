#include <precept/engine/mirror/values/game_data.hpp>

#include <precept/engine/io/language/load.hpp>
#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/model/children.hpp>
#include <precept/rules/plain/names.hpp>

#include <algorithm>
#include <functional>

namespace precept::detail {
namespace {

Rules bind_settings(const Written& written, const Game::Settings& chosen) {
    std::vector<Choice> choices;
    for (const auto& [name, value] : chosen) choices.push_back({name, value});
    return check_rules(written.syntax, choices, written.sources());
}

std::vector<Choice> choices_of(const std::vector<Game::Setting>& settings) {
    std::vector<Choice> choices;
    choices.reserve(settings.size());
    for (const Game::Setting& setting : settings) choices.push_back({setting.name, setting.value});
    return choices;
}

/// Whether a term or condition reads `(repeats)` or `(quiet-plies)`.
bool reads_history(const Rules& rules, const Node& node) {
    return has_trait(node.op, Operation::of_history) ||
           std::ranges::any_of(children(rules, node), [&](const Node& child) { return reads_history(rules, child); });
}

void lay_out(const Rules& rules, Layout& layout, std::vector<Value>& cells) {
    layout.hexagons = rules.board.slanted;
    layout.columns.reserve(rules.board.width);
    layout.rows.reserve(rules.board.height);
    layout.cells.reserve(rules.types[Rules::cell_type].size);
    cells.reserve(rules.types[Rules::cell_type].size);
    for (int file = 1; file <= rules.board.width; ++file)
        layout.columns.emplace_back(1, plain::file_label(rules, file));
    for (int row = 0; row < rules.board.height; ++row) {
        Text label;
        layout.rows.emplace_back(view(plain::write_rank(label, rules, plain::rank_drawn_at(rules, row))));
        for (int column = 0; column < rules.board.width; ++column) {
            const Value cell = plain::cell_drawn_at(rules, row, column);
            if (cell == no_value) continue;
            cells.push_back(cell);
            layout.cells.push_back({layout.columns[column] + layout.rows[row], row, column});
        }
    }
}

}  // namespace

GameData::GameData(std::shared_ptr<const Written> as_written, const Game::Settings& choices)
    : written(std::move(as_written)), rules(bind_settings(*written, choices)), name(rules.text(rules.name)) {
    for (const auto& [setting, value] : choices) chosen[lowered(setting)] = value;
    for (int player = 0; player < rules.players; ++player) players.emplace_back(rules.text(rules.objects[player]));
    for (const Setting& setting : rules.settings)
        settings.push_back(
            {std::string(rules.text(setting.name)), setting.value, setting.standard, setting.low, setting.high});
    lay_out(rules, layout, cells);
}

const Compiled& GameData::compiled() const {
    const std::lock_guard lock(mutex_);
    if (!compiled_) compiled_ = std::make_unique<Compiled>(rules);
    return *compiled_;
}

Game GameData::with_match_rules_as_ends(const Game& game) {
    const GameData& data = of(game);
    const auto needs_no_history = [&](const Clause& clause) {
        return clause.kind == Clause::Kind::match && !reads_history(data.rules, data.rules.nodes[clause.condition]) &&
               !reads_history(data.rules, data.rules.nodes[clause.result]);
    };
    if (std::ranges::none_of(data.rules.clauses, needs_no_history)) return game;
    const std::lock_guard lock(data.mutex_);
    if (!data.with_more_ends_) {
        auto changed = std::make_shared<GameData>(data.written, data.chosen);
        for (Clause& clause : std::ranges::stable_partition(changed->rules.clauses, std::not_fn(needs_no_history)))
            clause.kind = Clause::Kind::end;
        changed->identity_ = changed->identity() + "with more ends";
        data.with_more_ends_ = std::move(changed);
    }
    return Game(data.with_more_ends_);
}

Table<Successor> GameData::successors(const Word* position) const {
    std::unique_ptr<Machine> machine;
    if (const std::lock_guard lock(mutex_); !idle_machines_.empty()) {
        machine = std::move(idle_machines_.back());
        idle_machines_.pop_back();
    }
    if (!machine) machine = compiled().machine();
    Table<Successor> moves = machine->successors(position);
    const std::lock_guard lock(mutex_);
    idle_machines_.push_back(std::move(machine));
    return moves;
}

const std::string& GameData::identity() const {
    const std::lock_guard lock(mutex_);
    if (identity_.empty()) identity_ = print_syntax(written->syntax, choices_of(settings));
    return identity_;
}

std::vector<Source> sources_of(const Game& game) { return GameData::of(game).written->sources(); }

Checked check_condition(const Game& game, std::string_view condition) {
    return check_query(syntax_of(game), choices_of(game.settings()), condition);
}

bool keeps_history(const Rules& rules) {
    if (rules.has_secrets) return true;  // what the players know depends on it
    return std::any_of(rules.nodes.begin(), rules.nodes.end(), [](const Node& node) {
        return node.op == Op::repeats || node.op == Op::quiet_plies || node.op == Op::fen_quiet_plies ||
               node.op == Op::fen_move_number;
    });
}

}  // namespace precept::detail
