#include <precept/engine/mirror/values/view.hpp>

#include <precept/engine/mirror/values/atoms.hpp>
#include <precept/engine/mirror/values/blindfold.hpp>
#include <precept/engine/mirror/values/drawing.hpp>
#include <precept/engine/mirror/values/sighting.hpp>
#include <precept/engine/mirror/values/witness.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept {
namespace detail {
namespace {

std::shared_ptr<const std::vector<Sighting>> sightings_in(const Match& match, int player) {
    const Rules& rules = rules_of(match.game());
    if (player < 0 || player >= rules.players)
        throw InputError(fmt::format("{} has no player number {}", match.game().name(), player));
    std::vector<Sighting> all = {sighting_of(rules, words_of(match.start()).data(), player)};
    for (const LegalMove& move : match.history())
        all.push_back(sighting_of(rules, words_of(move.from()).data(), Witness::binding(move),
                                  words_of(move.apply()).data(), player));
    return std::make_shared<const std::vector<Sighting>>(std::move(all));
}

bool is_shown(const Game& game, const Sighting& sighting, const Atom& atom, Relation::Kind expected) {
    const Rules& rules = rules_of(game);
    const Located located = locate(game, atom, expected);
    const Relation& relation = rules.relations[located.relation];
    if (relation.timeless || !rules.has_secrets) return true;
    if (relation.kind == Relation::Kind::derived)
        throw InputError(atom.text() + " is derived, and may rest on hidden facts; ask it of the view's possibilities");
    const std::int64_t address = rules.address(relation, located.arguments.data());
    return (sighting.seen[address / 64] >> address % 64 & 1) != 0;
}

/// Drops the scores or notices whose rules may read anything hidden.
template <class Item>
std::vector<Item> only_seen(std::vector<Item> items, const Game& game, const Sighting& sighting, Clause::Kind kind) {
    const Rules& rules = rules_of(game);
    const Blindfold blindfold(rules, sighting.seen);
    for (const Clause& clause : rules.clauses)
        if (clause.kind == kind &&
            (blindfold.hides(rules.nodes[clause.condition]) || blindfold.hides(rules.nodes[clause.result])))
            std::erase_if(items, [&](const Item& item) { return item.name == rules.text(clause.name); });
    return items;
}

}  // namespace

std::string recollection_of(const View& view) {
    std::string recollection;
    for (const Sighting& sighting : *view.sightings_) sighting.add_to(recollection);
    return recollection;
}

const Position& shown_position(const View& view) { return view.shown_; }

}  // namespace detail

View::View(const Match& match, int player)
    : player_(player),
      sightings_(detail::sightings_in(match, player)),
      shown_(detail::position_from(match.game(), sightings_->back().words)),
      kind_(match.position().kind()),
      outcome_(match.outcome()),
      payoffs_(match.position().payoffs()) {
    if (kind_ != NodeKind::decision || turn() != player || outcome_.finished()) return;
    for (const LegalMove& move : match.position().legal_moves()) legal_moves_.push_back(move.name());
}

std::vector<std::string> View::history() const {
    std::vector<std::string> moves;
    for (std::size_t ply = 1; ply < sightings_->size(); ++ply) moves.push_back((*sightings_)[ply].move);
    return moves;
}

bool View::sees(const Atom& fact_or_function) const {
    return detail::is_shown(game(), sightings_->back(), fact_or_function, detail::Relation::Kind::predicate);
}

bool View::holds(const Atom& fact) const {
    if (!sees(fact)) throw InputError(fmt::format("{} is hidden from {}", fact.text(), game().players()[player_]));
    return shown_.holds(fact);
}

std::vector<Assignment> View::values() const {
    std::vector<Assignment> all = shown_.values();
    std::erase_if(all, [&](const Assignment& each) {
        return !detail::is_shown(game(), sightings_->back(), each.function, detail::Relation::Kind::function);
    });
    return all;
}

std::string View::drawing() const {
    std::vector<Assignment> all = shown_.values();
    for (Assignment& each : all)
        if (!detail::is_shown(game(), sightings_->back(), each.function, detail::Relation::Kind::function))
            each.value = "?";
    return detail::drawing_of(shown_, all);
}

std::vector<Marking> View::markings() const {
    const detail::Blindfold blindfold(detail::rules_of(game()), sightings_->back().seen);
    return detail::markings_of(shown_, &blindfold);
}

std::vector<Position::Score> View::scoreboard() const {
    return detail::only_seen(shown_.scoreboard(), game(), sightings_->back(), detail::Clause::Kind::score);
}

std::vector<Position::Notice> View::notices() const {
    if (outcome_.finished()) return {};
    return detail::only_seen(shown_.notices(), game(), sightings_->back(), detail::Clause::Kind::notice);
}

// Which end rule holds first depends on all of them, so none is named if any may read a hidden fact.
std::optional<Position::Ending> View::ending() const {
    const detail::Rules& rules = detail::rules_of(game());
    const detail::Blindfold blindfold(rules, sightings_->back().seen);
    for (const detail::Clause& clause : rules.clauses)
        if (clause.kind == detail::Clause::Kind::end && blindfold.hides(rules.nodes[clause.condition]))
            return std::nullopt;
    std::optional<Position::Ending> ended = outcome_.finished() ? shown_.ending() : std::nullopt;
    return ended && ended->condition != "(stuck)" ? ended : std::nullopt;
}

// The reason comes from the position without its hidden facts, so it can give nothing away. Where that position is too
// unlike the real one to allow a move at all, or to be sound, there is no reason to give.
Decision<std::string> View::check(std::string_view move) const {
    Refusal refusal = {Refusal::Kind::not_a_move, std::string(move), "it is not one of your legal moves"};
    if (outcome_.finished()) return Refusal{Refusal::Kind::game_over, refusal.move, "the game is over"};
    if (legal_moves_.empty()) return Refusal{Refusal::Kind::not_a_move, refusal.move, "it is not your move"};
    if (std::ranges::binary_search(legal_moves_, move)) return std::string(move);
    try {
        const Decision<LegalMove> seeming = shown_.check(move);
        if (seeming && std::ranges::binary_search(legal_moves_, seeming->name())) return seeming->name();
        return seeming || shown_.kind() != NodeKind::decision ? refusal : seeming.refusal();
    } catch (const RulesError&) {
        return refusal;
    }
}

std::string describe(const View& view) {
    const std::string& mover = view.game().players()[view.turn()];
    if (view.outcome().finished()) return describe(view.game(), view.outcome());
    return view.kind() == NodeKind::chance ? "chance to decide for " + mover : mover + " to move";
}

}  // namespace precept
