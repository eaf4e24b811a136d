#include <precept/engine/search/secrets/strategy_parts.hpp>

#include <precept/engine/support/drawing_lots.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <random>

namespace precept {

std::vector<double> detail::StrategyParts::odds(const Strategy& strategy, const std::string& key,
                                                const InformationSet& set) {
    std::vector<double> even(set.moves.size(), 1.0 / static_cast<double>(set.moves.size()));
    if (strategy.is_uniform_) return even;
    const auto found = strategy.sets_.find(key);
    if (found == strategy.sets_.end() || found->second.moves != set.moves)
        throw InputError(fmt::format("the strategy does not say what {} does on seeing {}",
                                     strategy.game().players()[set.player],
                                     set.seen.empty() ? "the start" : quote(joined(set.seen, " "))));
    return found->second.odds;
}

std::vector<double> Strategy::odds(const View& view) const {
    if (!(view.game() == game_)) throw InputError("the strategy is for other rules or other settings");
    if (view.legal_moves().empty()) return {};
    return detail::StrategyParts::odds(*this, detail::empty_recollection(view.player()) + detail::recollection_of(view),
                                       {view.player(), {}, view.history(), view.legal_moves()});
}

std::string Strategy::choose(const View& view, std::uint64_t seed) const {
    const std::vector<double> each = odds(view);
    if (each.empty()) throw Refused({.kind = Refusal::Kind::not_a_move, .reason = "it is not this player's move"});
    return view.legal_moves()[detail::draw_lots(each, std::mt19937_64(seed)())];
}

}  // namespace precept
