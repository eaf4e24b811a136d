// Reads a move with the plain evaluator, and puts its refusals in a player's words.
#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/mirror/values/wording.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/notation/reading.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept {
namespace detail {
namespace {

Refusal::Kind public_kind(plain::Refusal::Kind kind) {
    switch (kind) {
        case plain::Refusal::Kind::off_board:
            return Refusal::Kind::off_board;
        case plain::Refusal::Kind::game_over:
            return Refusal::Kind::game_over;
        case plain::Refusal::Kind::ambiguous:
            return Refusal::Kind::ambiguous;
        case plain::Refusal::Kind::unfinished:
            return Refusal::Kind::unfinished;
        case plain::Refusal::Kind::precondition:
            return Refusal::Kind::precondition;
        case plain::Refusal::Kind::invariant:
            return Refusal::Kind::invariant;
        default:
            return Refusal::Kind::not_a_move;
    }
}

/// The legal moves that a text spells but for one last letter, such as the piece of a promotion.
std::vector<std::string> completions(const Position& position, std::string_view move) {
    const std::string start = lowered(trimmed(move));
    std::vector<std::string> names;
    for (const Successor& legal : plain::moves_to_suggest(rules_of(position.game()), words_of(position).data()))
        if (const std::string_view name = view(legal.name);
            name.size() == start.size() + 1 && lowered(name).starts_with(start) && !plain::is_digit(name.back()))
            names.emplace_back(name);
    return names;
}

Refusal worded(const Position& position, std::string_view move, const plain::Refusal& found) {
    Refusal refusal{public_kind(found.kind), std::string(move), std::string(view(found.message))};
    for (const Text& candidate : found.candidates) refusal.candidates.emplace_back(view(candidate));
    if (refusal.kind == Refusal::Kind::game_over)
        refusal.reason += ": " + describe(position.game(), position.outcome());
    if (!found.sentence.empty()) refusal.reason = view(found.sentence);
    if (refusal.kind == Refusal::Kind::invariant) refusal.condition = view(found.rule);
    if (refusal.kind == Refusal::Kind::precondition) {
        refusal.condition = view(found.unmet);
        const std::string from_the_board = found.sentence.empty() ? players_words(position, move, found) : "";
        if (!from_the_board.empty()) refusal.reason = from_the_board;
        if (found.is_never_met) refusal.candidates = completions(position, move);
        if (!refusal.candidates.empty())
            refusal = {Refusal::Kind::unfinished, refusal.move,
                       "the move must go on, as in " + joined(refusal.candidates, ", "), "", refusal.candidates};
    }
    refusal.reason = printable(refusal.reason);
    return refusal;
}

}  // namespace

std::string_view refusal_kind_name(Refusal::Kind kind) {
    switch (kind) {
        case Refusal::Kind::off_board:
            return "off_board";
        case Refusal::Kind::game_over:
            return "game_over";
        case Refusal::Kind::ambiguous:
            return "ambiguous";
        case Refusal::Kind::unfinished:
            return "unfinished";
        case Refusal::Kind::precondition:
            return "precondition";
        case Refusal::Kind::invariant:
            return "invariant";
        case Refusal::Kind::claim:
            return "claim";
        case Refusal::Kind::not_a_move:
            break;
    }
    return "not_a_move";
}

}  // namespace detail

Decision<LegalMove> Position::check(std::string_view move) const {
    const detail::Rules& rules = detail::rules_of(game_);
    const detail::plain::Reading reading = detail::plain::read_move(rules, words_.data(), move);
    if (!reading.legal) return detail::worded(*this, move, reading.refusal);
    if (rules.actions[reading.move.binding[0]].is_chance) {
        // An outcome's odds depend on all the others. The plain evaluator lists them, so that a program which only
        // checks moves neither links the compiler of rules nor waits for it.
        const auto outcomes = detail::plain::legal_moves(rules, words_.data());
        for (const detail::Successor& outcome : outcomes)
            if (outcome.name == reading.move.name) return LegalMove(*this, outcome, total_weight(outcomes));
    }
    return LegalMove(*this, reading.move);
}

std::string Position::prompt(std::string_view begun) const {
    return std::string(view(detail::plain::read_move(detail::rules_of(game_), words_.data(), begun).refusal.prompt));
}

std::string explain(const Refusal& refusal) {
    if (refusal.kind == Refusal::Kind::claim) return refusal.reason;
    const std::string move = detail::quote(refusal.move);
    const std::string subject = refusal.number > 0 ? fmt::format("move {}, {},", refusal.number, move) : move;
    return subject + " is refused: " + refusal.reason;
}

std::string Refusal::message() const {
    // A reason in the rules' own words has brackets, and names the condition already.
    const bool adds_condition = kind == Kind::precondition && reason.find('(') == std::string::npos;
    return explain(*this) + (adds_condition ? "; it needs " + condition : "");
}

}  // namespace precept
