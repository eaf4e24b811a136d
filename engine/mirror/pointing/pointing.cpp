#include <precept/engine/mirror/pointing/pointing.hpp>

#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/mirror/values/witness.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/plain/moves.hpp>

#include <algorithm>

namespace precept {
namespace detail {
namespace {

/// A cell parameter that is printed, and what it is printed through: `parts` for its plain name, or `index`, `file`...
struct PrintedCell {
    int slot = 0;
    Op through = Op::parts;
};

void find_printed_cells(const Rules& rules, const Action& action, int index, Op through,
                        std::vector<PrintedCell>& found) {
    const Node& node = rules.nodes[index];
    if (node.op == Op::variable && node.value < action.parameters.count && rules.types[node.type].sort == Sort::cell)
        found.push_back({node.value, through});
    const bool prints_term = is_term(node.op) && through != Op::letter;
    const Op inner = prints_term || node.op == Op::letter ? node.op : through;
    for (int i = node.op == Op::conditional ? 1 : 0; i < node.count; ++i)
        find_printed_cells(rules, action, node.first + i, inner, found);
}

std::vector<PrintedCell> printed_cells(const Rules& rules, const Action& action) {
    std::vector<PrintedCell> found;
    find_printed_cells(rules, action, action.notation, Op::parts, found);
    return found;
}

/// Where a binding holds a cell that is pointed at, and where the action or step that it belongs to ends.
struct PointedPlace {
    int place = 0;
    int step_end = 0;
};

std::vector<PointedPlace> pointed_places(const Rules& rules, const Binding& binding) {
    std::vector<PointedPlace> places;
    for (int at = 0; at < binding.size;) {
        const Action& action = rules.actions[binding[at++]];
        for (const PrintedCell& cell : printed_cells(rules, action)) {
            const auto same = [&](const PointedPlace& earlier) { return earlier.place == at + cell.slot; };
            if (std::none_of(places.begin(), places.end(), same))
                places.push_back({at + cell.slot, at + action.parameters.count});
        }
        at += action.parameters.count;
    }
    return places;
}

bool starts_a_step(const Rules& rules, int effect) {
    const Node& node = rules.nodes[effect];
    for (int i = 0; i < node.count; ++i)
        if (starts_a_step(rules, node.first + i)) return true;
    return node.op == Op::then;
}

/// The first action that is a whole move with just these cells in its name. Its other arguments are arbitrary.
std::optional<Binding> bind_an_action(const Rules& rules, const std::vector<Value>& cells) {
    for (int index = 0; index < rules.actions.size; ++index) {
        const Action& action = rules.actions[index];
        if (action.is_step || starts_a_step(rules, action.effect)) continue;
        Binding binding(&index, 1);
        for (int i = 0; i < action.parameters.count; ++i) {
            const int type = rules.nodes[action.parameters.first + i].type;
            binding.push(rules.types[type].size > 0 ? rules.member(type, 0) : no_value);
        }
        const std::vector<PointedPlace> places = pointed_places(rules, binding);
        if (places.size() != cells.size()) continue;
        for (std::size_t i = 0; i < cells.size(); ++i) binding[places[i].place] = cells[i];
        return binding;
    }
    return std::nullopt;
}

/// A legal move in several steps that runs through all the cells but the last, turned aside to end at that one.
std::optional<Binding> divert_a_move(const Position& position, const std::vector<Value>& cells) {
    const Rules& rules = rules_of(position.game());
    for (Successor& move : GameData::of(position.game()).successors(words_of(position).data())) {
        const std::vector<PointedPlace> places = pointed_places(rules, move.binding);
        if (places.size() < cells.size() || (cells.size() == 1 && places.size() > 1)) continue;
        const auto passes = [&](Value cell, const PointedPlace& at) { return move.binding[at.place] == cell; };
        if (!std::equal(cells.begin(), cells.end() - 1, places.begin(), passes)) continue;
        const PointedPlace last = places[cells.size() - 1];
        if (places.size() > cells.size() && places[cells.size()].step_end == last.step_end) continue;
        move.binding[last.place] = cells.back();
        move.binding.resize(last.step_end);
        return std::move(move.binding);
    }
    return std::nullopt;
}

bool begins_with(const LegalMove& move, const std::vector<std::string>& cells) {
    const std::vector<std::string> own = move.cells();
    return own.size() >= cells.size() && std::equal(cells.begin(), cells.end(), own.begin());
}

/// Too few cells to name a move leave no precondition to ask, so the reason comes from the legend.
std::string why_cells_are_no_move(const Position& position, const std::vector<std::string>& cells) {
    const auto begins_so = [&](const LegalMove& move) { return begins_with(move, cells); };
    const std::vector<LegalMove> moves = position.legal_moves();
    if (std::any_of(moves.begin(), moves.end(), begins_so)) return "that does not settle the move";
    if (cells.size() > 1) return "no legal move goes from " + cells[cells.size() - 2] + " to " + cells.back();

    const std::vector<Layout::Cell>& board = position.game().layout().cells;
    const auto cell = std::ranges::find(board, cells[0], &Layout::Cell::name);
    const Piece piece = position.pieces()[cell - board.begin()];
    if (piece.blank && cell_notation_of(position.game()).from_and_to) return "there is nothing on " + cells[0];
    if (piece.owner >= 0 && piece.owner != position.turn())
        return "the piece on " + cells[0] + " is " + position.game().players()[piece.owner] + "'s";
    return "no legal move starts at " + cells[0];
}

}  // namespace

CellNotation cell_notation_of(const Game& game) {
    const Rules& rules = rules_of(game);
    CellNotation notation;
    bool by_name = false;
    for (const Action& action : rules.actions) {
        const std::vector<PrintedCell> cells = printed_cells(rules, action);
        for (const PrintedCell& cell : cells) {
            by_name = by_name || cell.through == Op::parts;
            notation.by_index = notation.by_index || cell.through == Op::index;
            notation.by_file_number = notation.by_file_number || cell.through == Op::file;
            notation.from_and_to = notation.from_and_to || cell.slot != cells.front().slot;
        }
    }
    return by_name ? CellNotation{.from_and_to = notation.from_and_to} : notation;
}

Layout labelled_layout(const Game& game) {
    Layout layout = game.layout();
    if (cell_notation_of(game).by_file_number)
        for (std::size_t i = 0; i < layout.columns.size(); ++i) layout.columns[i] = std::to_string(i + 1);
    return layout;
}

}  // namespace detail

Decision<LegalMove> check_cells(const Position& position, const std::vector<std::string>& cells) {
    using Kind = Refusal::Kind;
    const detail::Rules& rules = detail::rules_of(position.game());
    if (position.outcome().finished()) return Refusal{.kind = Kind::game_over, .reason = "the game is over"};
    if (cells.empty()) return Refusal{.reason = "no cell is given"};

    std::vector<detail::Value> values;
    std::vector<std::string> names;
    for (const std::string& cell : cells) {
        values.push_back(detail::plain::cell_named(rules, cell));
        if (values.back() == detail::no_value)
            return Refusal{.kind = Kind::off_board, .reason = detail::quote(cell) + " is off the board"};
        names.emplace_back(view(detail::plain::cell_name(rules, values.back())));
    }

    Refusal ambiguity{.kind = Kind::ambiguous, .reason = "that does not settle the move"};
    for (const LegalMove& move : position.legal_moves())
        if (move.cells() == names) ambiguity.candidates.push_back(move.name());
    if (ambiguity.candidates.size() > 1) return ambiguity;
    if (ambiguity.candidates.size() == 1) return position.check(ambiguity.candidates.front());

    std::optional<detail::Binding> binding = detail::bind_an_action(rules, values);
    if (!binding) binding = detail::divert_a_move(position, values);
    if (!binding) return Refusal{.reason = detail::why_cells_are_no_move(position, names)};
    return position.check(view(detail::plain::name_of(rules, detail::words_of(position).data(), *binding)));
}

// This asks the position without its hidden facts, which may be so unlike the real one that the rules fail in it.
Decision<std::string> check_cells(const View& view, const std::vector<std::string>& cells) {
    const auto bare_refusal = [&] { return view.check(""); };
    if (view.legal_moves().empty()) return bare_refusal();
    const Position& shown = detail::shown_position(view);
    try {
        if (shown.kind() != NodeKind::decision) return bare_refusal();
        const Decision<LegalMove> seeming = check_cells(shown, cells);
        return seeming ? view.check(seeming->name()) : seeming.refusal();
    } catch (const RulesError&) {
        return bare_refusal();
    }
}

}  // namespace precept
