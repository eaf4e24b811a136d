#include <precept/engine/mirror/inspection/inspector.hpp>
#include <precept/engine/mirror/inspection/rule_costs.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/mirror/values/sighting.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/drawing/picture.hpp>
#include <precept/rules/plain/moves.hpp>

#include <algorithm>

namespace precept::detail {

Inspector::Inspector(const Game& game) : game_(game), rules_(rules_of(game)), fired_(rules_.actions.size) {}

std::vector<Successor> Inspector::examine(const Word* position, const Path& path) {
    try {
        check_validity(position, path);
        check_glyphs(position, path);
        std::vector<Successor> moves = every_binding(position);
        check_names(moves, path);
        check_secrecy(position, moves, path);
        check_program(position, path);
        return moves;
    } catch (const RulesError& error) {
        halted_ = true;
        report(Finding::Kind::rules_error, -1, error.what(), path);
        return {};
    }
}

std::vector<Finding> Inspector::findings(bool exhaustive) const {
    std::vector<Finding> all = findings_;
    for (int index = 0; index < rules_.actions.size && !halted_; ++index) {
        const Action& action = rules_.actions[index];
        if (fired_[index] || action.follows >= 0) continue;  // an `:after` is reported with its action
        const std::string subject = printable(view(plain::action_title(rules_, action)));
        all.push_back({Finding::Kind::never_fires, exhaustive,
                       subject + (exhaustive ? " never fires" : " never fired in the positions examined"),
                       place_of_form(game_, action.form)});
    }
    return all;
}

/// Sorted by name, and not merged.
std::vector<Successor> Inspector::every_binding(const Word* position) {
    constexpr std::size_t max_words = std::size_t{64} * plain::max_moves;
    std::vector<Successor> moves;
    std::size_t words = 0;
    plain::Evaluator evaluator(rules_, position, plain::turn_of(position));
    plain::each_legal_move(evaluator, [&](const Binding& binding, plain::Line& line) {
        words += binding.size + line.position.size;
        if (moves.size() == plain::max_moves || words > max_words)
            throw RulesError("a position has too many legal moves");
        for (int at = 0; at < binding.size; at += 1 + rules_.actions[binding[at]].parameters.count)
            fired_[binding[at]] = true;
        moves.push_back({binding, plain::name_of(rules_, position, binding), std::move(line.position)});
        return false;
    });
    work_ += evaluator.work_done();
    std::stable_sort(moves.begin(), moves.end(),
                     [](const Successor& left, const Successor& right) { return view(left.name) < view(right.name); });
    return moves;
}

void Inspector::check_validity(const Word* position, const Path& path) {
    plain::Evaluator evaluator(rules_, position, plain::turn_of(position));
    plain::Frame frame;
    for (const Clause& clause : rules_.clauses)
        if (clause.kind == Clause::Kind::valid && !evaluator.holds(clause.condition, frame))
            report(Finding::Kind::broken_valid, clause.form,
                   "play breaks the valid condition " + quote(rules_.text(clause.name)), path);
}

void Inspector::check_glyphs(const Word* position, const Path& path) {
    if (rules_.legend.empty()) return;
    plain::Evaluator evaluator(rules_, position, plain::turn_of(position));
    for (const Value cell : GameData::of(game_).cells)
        if (plain::glyph_index(evaluator, cell) < 0)
            report(Finding::Kind::no_glyph, -1,
                   "no glyph of the legend matches " + std::string(view(plain::cell_name(rules_, cell))), path);
}

void Inspector::check_names(const std::vector<Successor>& moves, const Path& path) {
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const Successor& move = moves[i];
        const std::string_view name = view(move.name);
        const int form = rules_.actions[move.binding[0]].form;
        if (name.empty() || name.find(' ') != std::string_view::npos)
            report(Finding::Kind::bad_name, form,
                   std::string(view(plain::calls_text(rules_, move.binding))) + " is named " + quote(name) +
                       ", which cannot be one word in a list of moves",
                   path);
        if (i > 0 && move.name == moves[i - 1].name && move.position != moves[i - 1].position)
            report(Finding::Kind::shared_name, plain::parting_action(rules_, moves[i - 1].binding, move.binding).form,
                   printable(view(plain::shared_name_text(rules_, moves[i - 1], move))), path);
    }
}

/// This is only a warning, since the player may know from earlier plies what the position alone does not show.
void Inspector::check_secrecy(const Word* position, const std::vector<Successor>& moves, const Path& path) {
    if (!rules_.has_secrets || moves.empty() || rules_.actions[moves[0].binding[0]].is_chance) return;
    std::string seen;
    sighting_of(rules_, position, plain::turn_of(position)).add_to(seen);
    std::map<std::string, int> offered;
    for (const Successor& move : moves) offered.emplace(view(move.name), move.binding[0]);
    const std::map<std::string, int>& earlier = offered_.try_emplace(seen, offered).first->second;
    const auto report_extra = [&](const std::map<std::string, int>& some, const std::map<std::string, int>& others) {
        for (const auto& [name, action] : some)
            if (!others.contains(name))
                report(Finding::Kind::leak, rules_.actions[action].form,
                       "whether " + quote(name) + " is legal depends on facts that " +
                           printable(game_.players()[plain::turn_of(position)]) + " does not see",
                       path);
    };
    report_extra(offered, earlier);
    report_extra(earlier, offered);
}

/// A position that is sound, but that the program hands back, slows down every batch that it is in.
void Inspector::check_program(const Word* position, const Path& path) {
    const Compiled& compiled = compiled_of(game_);
    if (compiled.slow_reason() || reported_.contains({Finding::Kind::slow, -1})) return;
    if (!machine_) machine_ = compiled.machine();
    const std::uint64_t before = machine_->fallbacks();
    try {
        Expansion expansion;
        machine_->expand({position, static_cast<std::size_t>(rules_.position_words)}, expansion);
    } catch (const RulesError&) {
        return;  // two moves with one name, which check_names has reported
    }
    if (machine_->fallbacks() > before && !compiled.slow_reason())
        report(Finding::Kind::slow, -1,
               "this position misses the fast path, most likely because two of its moves have, or could have, one name",
               path);
}

void Inspector::report(Finding::Kind kind, int form, const std::string& message, const Path& path) {
    if (reported_.emplace(kind, form).second)
        findings_.push_back(
            {kind, kind != Finding::Kind::bad_name && kind != Finding::Kind::slow && kind != Finding::Kind::leak,
             message, place_of_form(game_, form), path()});
}

}  // namespace precept::detail
