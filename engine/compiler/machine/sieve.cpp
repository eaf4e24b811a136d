#include <precept/engine/compiler/machine/sieve.hpp>

#include <algorithm>
#include <limits>

namespace precept::detail {
namespace {

using bitboard::LeavesOutput;
using bitboard::MeritOutput;

/// Past this the plain evaluator takes over, one position at a time, and states the limit on moves.
constexpr std::size_t max_sifted_words = std::size_t{1} << 27;

template <class Item>
void erase_marked(std::vector<Item>& items, const std::vector<bool>& is_marked) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < items.size(); ++i)
        if (!is_marked[i]) items[kept++] = items[i];
    items.resize(kept);
}

}  // namespace

Sieve::Sieve(const Executable& executable, Machine& unsifted)
    : executable_(executable),
      rules_(executable.program.rules),
      unsifted_(unsifted),
      words_(rules_.position_words),
      merits_(std::ranges::count(rules_.clauses, Clause::Kind::best, &Clause::kind)),
      runner_(executable),
      entrance_(executable),
      tracer_(executable, runner_, entrance_),
      outputs_(executable.new_batch(std::max<std::size_t>(LeavesOutput::count, MeritOutput::first_merit + merits_))) {}

std::span<const Sieve::Move> Sieve::sift(std::span<const Word> positions) {
    moves_.clear();
    bindings_.clear();
    children_.clear();
    tracer_.trace(positions,
                  [&](std::uint32_t parent, std::span<const Value> binding, const LaneBatch& batch, int lane) {
                      if (children_.size() + bindings_.size() > max_sifted_words) throw Trouble{};
                      moves_.push_back({parent, bindings_.size(), binding.size(), children_.size()});
                      bindings_.insert(bindings_.end(), binding.begin(), binding.end());
                      for (std::size_t i = 0; i < words_; ++i) children_.push_back(batch.column(i)[lane]);
                  });
    for (int action = 0; action < rules_.actions.size; ++action)
        if (rules_.actions[action].leaves >= 0) keep_by_leaves(action);
    if (merits_ > 0) keep_best(positions);
    merge_routes();
    return moves_;
}

// The replies are looked at only where the condition depends on them, as it does for a pawn that gives check.
const std::vector<bool>& Sieve::test_leaves(int action, std::span<const Word> children) {
    holds_.assign(children.size() / words_, false);
    unsure_.clear();
    entrance_.enter(children, [&](int replier, const LaneBatch& batch) {
        runner_.run(executable_.leaves(replier, action), batch.column(0), outputs_.column(0), batch.size);
        for (int lane = 0; lane < batch.size; ++lane) {
            const std::size_t index = batch.column(executable_.program.layout.tag)[lane];
            const Word if_free = outputs_.column(LeavesOutput::if_free)[lane];
            holds_[index] = if_free != 0;
            if (if_free != outputs_.column(LeavesOutput::if_stuck)[lane]) unsure_.push_back(index);
        }
    });

    doubtful_.clear();
    for (const std::size_t index : unsure_) append_position(doubtful_, children, index, words_);
    unsifted_.judge(doubtful_, outcomes_);
    for (std::size_t i = 0; i < unsure_.size(); ++i)
        if (outcomes_[i].finished()) holds_[unsure_[i]].flip();
    return holds_;
}

void Sieve::keep_by_leaves(int action) {
    indices_.clear();
    asked_.clear();
    for (std::size_t index = 0; index < moves_.size(); ++index) {
        if (binding(moves_[index])[0] != action) continue;
        indices_.push_back(index);
        asked_.insert(asked_.end(), child(moves_[index]).begin(), child(moves_[index]).end());
    }
    const std::vector<bool>& holds = test_leaves(action, asked_);
    marks_.assign(moves_.size(), false);
    for (std::size_t i = 0; i < indices_.size(); ++i) marks_[indices_[i]] = !holds[i];
    erase_marked(moves_, marks_);
}

void Sieve::keep_best(std::span<const Word> positions) {
    // A merit is worked out for the player who made the move, so each child goes in as if it were still that turn.
    asked_.clear();
    for (const Move& move : moves_) {
        asked_.push_back(positions[move.parent * words_]);
        asked_.insert(asked_.end(), child(move).begin() + 1, child(move).end());
    }
    std::vector<Value>& merits = merits_of_moves_;
    merits.resize(moves_.size() * merits_);
    entrance_.enter(asked_, [&](int mover, const LaneBatch& batch) {
        runner_.run(executable_.merits(mover), batch.column(0), outputs_.column(0), batch.size);
        const Word* const indices = batch.column(executable_.program.layout.tag);
        for (std::size_t n = 0; n < merits_; ++n)
            for (int lane = 0; lane < batch.size; ++lane)
                merits[indices[lane] * merits_ + n] =
                    static_cast<Value>(outputs_.column(MeritOutput::first_merit + n)[lane]);
    });

    const auto is_worse = [&](std::size_t one, std::size_t other) {
        const Value* const mine = &merits[one * merits_];
        const Value* const theirs = &merits[other * merits_];
        return std::lexicographical_compare(mine, mine + merits_, theirs, theirs + merits_);
    };
    constexpr std::size_t none = std::numeric_limits<std::size_t>::max();
    std::vector<std::size_t>& best = indices_;
    best.assign(positions.size() / words_, none);
    for (std::size_t index = 0; index < moves_.size(); ++index)
        if (std::size_t& leader = best[moves_[index].parent]; leader == none || is_worse(leader, index)) leader = index;
    marks_.resize(moves_.size());
    for (std::size_t index = 0; index < moves_.size(); ++index)
        marks_[index] =
            !rules_.actions[binding(moves_[index])[0]].is_chance && is_worse(index, best[moves_[index].parent]);
    erase_marked(moves_, marks_);
}

void Sieve::merge_routes() {
    const plain::RouteOrder routes = {rules_};
    const auto route = [&](const Move& move) {
        return plain::Route{binding(move).data(), static_cast<int>(binding(move).size()), child(move).data()};
    };
    const auto merged = std::partition(moves_.begin(), moves_.end(), [&](const Move& move) {
        return !rules_.actions[binding(move)[0]].merges_routes;
    });
    std::sort(merged, moves_.end(), [&](const Move& one, const Move& other) {
        return one.parent != other.parent ? one.parent < other.parent : routes(route(one), route(other));
    });
    const auto is_one_move = [&](const Move& one, const Move& other) {
        return one.parent == other.parent && routes.is_one_move(route(one), route(other));
    };
    moves_.erase(std::unique(merged, moves_.end(), is_one_move), moves_.end());
}

void Sieve::judge(std::span<const Word> positions, std::span<const std::uint32_t> parents, std::vector<Outcome>& into) {
    using bitboard::AnswerOutput;
    into.assign(positions.size() / words_, {});
    std::vector<bool>& has_move = marks_;
    has_move.assign(into.size(), false);
    for (const std::uint32_t parent : parents) has_move[parent] = true;
    std::vector<std::size_t>& ended = indices_;
    ended.clear();
    asked_.clear();
    for (std::size_t index = 0; index < into.size(); ++index) {
        if (has_move[index]) continue;
        ended.push_back(index);
        append_position(asked_, positions, index, words_);
    }
    entrance_.enter(asked_, [&](int player, const LaneBatch& batch) {
        const Job& job = executable_.outcome_if_stuck(player);
        runner_.run(job, batch.column(0), outputs_.column(0), batch.size);
        if (job.may_trouble && any_nonzero(outputs_.column(AnswerOutput::trouble), batch.size)) throw Trouble{};
        for (int lane = 0; lane < batch.size; ++lane)
            into[ended[batch.column(executable_.program.layout.tag)[lane]]] =
                bitboard::outcome_in(outputs_.column(AnswerOutput::answer)[lane]);
    });
}

}  // namespace precept::detail
