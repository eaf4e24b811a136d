// A move in steps is made only when its last action is chosen. Until then the game keeps the position that the move
// began from, and offers the next action of each legal move that begins with those chosen so far. So no action leads to
// a dead end, whatever the invariants and `:best` rule out.
#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/mirror/batch/stepper.hpp>
#include <precept/engine/support/scramble.hpp>

#include <algorithm>
#include <cstring>
#include <numeric>

namespace precept::detail {
namespace {

class ListStepper final : public Stepper {
public:
    explicit ListStepper(GamesInPlay& games)
        : games_(games),
          table_(games.actions),
          machine_(compiled_of(table_.game()).machine()),
          turns_(games.count),
          midway_(games.positions.size()),
          offer_of_action_(table_.size()) {}

    std::optional<std::size_t> choose(std::span<const std::int32_t> actions) override {
        for (std::size_t game = 0; game < games_.count; ++game) {
            if (!games_.moves(game)) continue;
            const std::span<const Offer> offers = offers_to(game);
            const auto found = std::ranges::find(offers, actions[game], &Offer::action);
            if (found == offers.end()) return game;
            turns_[game].chosen = &*found;
        }
        return std::nullopt;
    }

    void play() override {
        chosen_.clear();
        for (std::uint32_t game = 0; game < games_.count; ++game)
            if (games_.moves(game))
                chosen_.add(game,
                            std::span(parts_).subspan(turns_[game].chosen->first_part, turns_[game].chosen->parts));
        machine_->apply(games_.positions, chosen_, children_);
        for (std::size_t move = 0; move < chosen_.size(); ++move) {
            const std::size_t game = chosen_.parent(move);
            Turn& turn = turns_[game];
            const bool is_whole = turn.chosen->is_whole;
            std::copy_n(&children_[move * games_.words], games_.words,
                        is_whole ? games_.position(game) : &midway_[game * games_.words]);
            if (is_whole) {
                turn.actions.clear();
                ++games_.plies[game];
            } else {
                turn.actions.push_back(turn.chosen->action);
                turn.last_part = chosen_[move].back();
            }
        }
    }

    void settle() override {
        constexpr int most_rounds = 100'000;
        offers_.clear();
        parts_.clear();
        std::memset(games_.out.legal.data(), 0, games_.out.legal.size());
        unsettled_.resize(games_.count);
        std::iota(unsettled_.begin(), unsettled_.end(), 0);
        for (int round = 0; !unsettled_.empty(); ++round) {
            if (round == most_rounds) throw InputError("no player of " + table_.game().name() + " has a move to make");
            settling_.swap(unsettled_);
            unsettled_.clear();
            for (std::size_t first = 0; first < settling_.size(); first += games_at_once)
                advance(std::span(settling_).subspan(first, std::min(games_at_once, settling_.size() - first)));
        }
    }

    // With secrets the position in mid-move is not shown, since it might give away more than the finished move does.
    void observe(Observer& observer) override {
        for (std::size_t game = 0; game < games_.count; ++game) {
            const Turn& turn = turns_[game];
            const Word* const position = games_.position(game);
            observer.write(turn.actions.empty() || games_.rules.has_secrets ? position : &midway_[game * games_.words],
                           plain::turn_of(position), {static_cast<int>(turn.actions.size()), turn.last_part},
                           &games_.out.observations[game * observer.size()]);
        }
    }

    void draw_actions(Word& random, std::span<std::int32_t> into) const override {
        for (std::size_t game = 0; game < games_.count; ++game)
            into[game] = offers_to(game)[random_below(next_random(random), turns_[game].offers)].action;
    }

    void abandon_move(std::size_t game) override { turns_[game].actions.clear(); }

private:
    static constexpr std::size_t games_at_once = 256;

    /// A legal action, and the parts of a move up to it. If it ends the move, they are all its parts.
    struct Offer {
        int action = 0;
        bool is_whole = false;
        std::size_t first_part = 0;  // in parts_
        std::size_t parts = 0;
    };

    /// One game's decision.
    struct Turn {
        Turn() { actions.reserve(16); }

        std::vector<int> actions;  // of the move that is under way
        MoveNumber last_part = 0;
        std::size_t first_offer = 0;
        std::size_t offers = 0;
        const Offer* chosen = nullptr;
    };

    std::span<const Offer> offers_to(std::size_t game) const {
        return std::span(offers_).subspan(turns_[game].first_offer, turns_[game].offers);
    }

    void copy_positions(std::span<const std::size_t> games) {
        asked_.clear();
        for (const std::size_t game : games)
            asked_.insert(asked_.end(), games_.position(game), games_.position(game) + games_.words);
    }

    /// Makes the offers in games that wait for a player, and takes the others one ply on, or back to the start.
    void advance(std::span<const std::size_t> games) {
        copy_positions(games);
        machine_->list(asked_, nodes_);
        sort_moves(games.size());
        rolling_.clear();
        for (std::size_t n = 0; n < games.size(); ++n) {
            const std::size_t game = games[n];
            const bool is_over = nodes_.kinds[n] == NodeKind::end || games_.plies[game] >= games_.max_plies;
            if (is_over)
                games_.finish(game, nodes_.outcomes[n]);
            else if (nodes_.kinds[n] == NodeKind::chance)
                rolling_.push_back(game);
            else
                make_offers(game, std::span(sorted_).subspan(firsts_[n], firsts_[n + 1] - firsts_[n]));
            if (is_over || nodes_.kinds[n] == NodeKind::chance) unsettled_.push_back(game);
        }
        if (!rolling_.empty()) roll();
    }

    /// A counting sort of the listed moves by their parents, into `sorted_`. `firsts_` has where each parent's begin.
    void sort_moves(std::size_t parents) {
        const MoveList& moves = nodes_.moves;
        firsts_.assign(parents + 1, 0);
        for (std::size_t move = 0; move < moves.size(); ++move) ++firsts_[moves.parent(move)];
        std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
        sorted_.resize(moves.size());
        for (std::size_t move = 0; move < moves.size(); ++move) sorted_[--firsts_[moves.parent(move)]] = move;
    }

    void make_offers(std::size_t game, std::span<const std::size_t> moves) {
        Turn& turn = turns_[game];
        const Value mover = plain::turn_of(games_.position(game));
        bool* const legal = &games_.out.legal[game * table_.size()];
        turn.first_offer = offers_.size();
        for (const std::size_t move : moves) {
            std::optional<Offer> offer = offer_in(nodes_.moves[move], mover, turn.actions);
            if (!offer) continue;
            if (!std::exchange(legal[offer->action], true)) {
                offer_of_action_[offer->action] = offers_.size();
                offers_.emplace_back().is_whole = true;
            }
            // Where one move ends and another goes on, the action leaves both open.
            if (Offer& kept = offers_[offer_of_action_[offer->action]]; kept.is_whole) {
                kept = {offer->action, offer->is_whole, parts_.size(), offer->parts};
                parts_.insert(parts_.end(), nodes_.moves[move].begin(), nodes_.moves[move].begin() + offer->parts);
            }
        }
        turn.offers = offers_.size() - turn.first_offer;
    }

    /// The action that a move has after those taken so far. None if it does not begin with them.
    std::optional<Offer> offer_in(std::span<const MoveNumber> move, Value mover, std::span<const int> taken) const {
        Offer offer = {table_.done(), true, 0, move.size()};
        std::size_t actions = 0;
        std::size_t parts = 0;
        for (std::size_t part = 0; part < move.size(); ++part) {
            const int action = table_.action_of(mover, move[part]);
            if (action == ActionTable::silent) continue;
            if (action == ActionTable::impossible) throw std::logic_error("a legal move was proved impossible");
            if (actions < taken.size() && action != taken[actions]) return std::nullopt;
            if (actions > taken.size()) return Offer{offer.action, false, 0, parts};
            if (actions++ == taken.size()) offer.action = action;
            parts = part + 1;
        }
        return actions < taken.size() ? std::nullopt : std::optional(offer);
    }

    /// Draws an outcome in one pass: each replaces the one drawn before it, with its share of the weight so far.
    void roll() {
        copy_positions(rolling_);
        machine_->expand(asked_, expansion_);
        totals_.assign(rolling_.size(), 0);
        for (std::size_t child = 0; child < expansion_.parents.size(); ++child) {
            const std::uint32_t parent = expansion_.parents[child];
            totals_[parent] += expansion_.weights[child];
            if (random_below(next_random(games_.random), totals_[parent]) < expansion_.weights[child])
                std::copy_n(&expansion_.children[child * games_.words], games_.words,
                            games_.position(rolling_[parent]));
        }
        for (const std::size_t game : rolling_) ++games_.plies[game];
    }

    GamesInPlay& games_;
    const ActionTable& table_;
    std::unique_ptr<Machine> machine_;
    std::vector<Turn> turns_;
    std::vector<Word> midway_;  // for each game within a move, the position after its actions so far
    std::vector<Offer> offers_;
    std::vector<MoveNumber> parts_;

    // Scratch memory, kept so that a step need not allocate.
    std::vector<std::size_t> offer_of_action_;
    std::vector<std::size_t> unsettled_, settling_, rolling_;  // games
    std::vector<std::size_t> firsts_, sorted_;                 // moves
    std::vector<Word> asked_, children_, totals_;
    TreeNodes nodes_;
    Expansion expansion_;
    MoveList chosen_;
};

}  // namespace

std::unique_ptr<Stepper> make_list_stepper(GamesInPlay& games) { return std::make_unique<ListStepper>(games); }

}  // namespace precept::detail
