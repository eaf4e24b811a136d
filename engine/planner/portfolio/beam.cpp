#include <precept/engine/planner/portfolio/beam.hpp>

namespace precept::detail::planning {
namespace {

constexpr int any_number = std::numeric_limits<int>::max();

/// Goes breadth first, in passes of growing width. Positions are numbered as they are found, so each ply is a run of
/// numbers.
class BeamSearch final : public Search {
public:
    BeamSearch(std::unique_ptr<Machine> machine, std::span<const Word> start, std::size_t width, int most_positions,
               Account& account)
        : machine_(std::move(machine)),
          start_(start),
          width_(width),
          most_positions_(most_positions),
          account_(account) {}

    void advance() override {
        if (!pass_) {
            pass_.emplace(account_.budget(), count_of(start_));
            arrive(start_.data(), -1);
        }
        if (pass_->positions.size() >= most_positions_)
            is_over = true;
        else if (pass_->done < pass_->ply.size())
            expand_batch();
        else if (pass_->is_counting)
            keep_liveliest();
        else
            begin_ply();
    }

private:
    struct Parent {
        int number = 0;
        int moves = 0;
    };

    struct Pass {
        Pass(Budget& budget, int words) : positions(budget, words), parents(budget, 1), ply(budget) {}

        StateSet positions;
        Rows<int> parents;
        Metered<Parent> ply;
        std::size_t done = 0;  // of `ply`
        int next_ply = 0;      // its first position
        int plies = -1;
        bool is_counting = false;    // the moves of a ply that is too wide, before any is made
        bool left_some_out = false;  // so that its failure proves nothing
    };

    void arrive(const Word* position, int parent) {
        if (pass_->positions.insert(position).second) pass_->parents.add(&parent);
    }

    void begin_ply() {
        Pass& pass = *pass_;
        const bool is_exhausted = pass.next_ply == pass.positions.size();
        ++pass.plies;
        if (!pass.left_some_out) {
            floor = is_exhausted ? no_ceiling : pass.plies;
            is_over = is_exhausted;
        } else if (is_exhausted || static_cast<std::size_t>(pass.plies) > width_) {
            // A narrow beam could otherwise wander through a large game for ever.
            width_ *= 4;
            return pass_.reset();
        }
        pass.ply.clear();
        for (; pass.next_ply < pass.positions.size(); ++pass.next_ply) pass.ply.push_back({pass.next_ply});
        pass.done = 0;
        pass.is_counting = pass.ply.size() > width_;
    }

    void expand_batch() {
        constexpr std::size_t batch_size = 256;
        Pass& pass = *pass_;
        const std::size_t words = start_.size();
        const auto parents = std::span(pass.ply).subspan(pass.done, std::min(batch_size, pass.ply.size() - pass.done));
        pass.done += parents.size();
        batch_.clear();
        for (const Parent& parent : parents)
            batch_.insert(batch_.end(), pass.positions[parent.number], pass.positions[parent.number] + words);
        machine_->expand(batch_, expansion_);
        expanded += parents.size();
        account_.work(1024 + (parents.size() + expansion_.parents.size()) * (16 + words));
        if (account_.budget().spent()) throw Halted{};
        for (std::size_t i = 0; i < parents.size(); ++i)
            if (expansion_.outcomes[i].status == Status::won) return finish(parents[i].number);
        for (std::size_t i = 0; i < expansion_.parents.size(); ++i) {
            Parent& parent = parents[expansion_.parents[i]];
            if (pass.is_counting)
                ++parent.moves;
            else
                arrive(&expansion_.children[i * words], parent.number);
        }
    }

    // Ties fall at random, and differently at each width, so that no pass repeats the last one's mistake.
    void keep_liveliest() {
        Metered<Parent>& ply = pass_->ply;
        const auto rank = [&](const Parent& one) { return std::pair(one.moves, mix(width_, one.number)); };
        std::ranges::sort(ply, std::greater<>(), rank);
        account_.work(32 * ply.size());
        pass_->left_some_out = pass_->left_some_out || ply[width_].moves > 0;
        ply.resize(width_);
        pass_->done = 0;
        pass_->is_counting = false;
    }

    void finish(int number) {
        std::vector<std::string> moves;
        for (; *pass_->parents[number] >= 0; number = *pass_->parents[number])
            moves.push_back(
                move_between(*machine_, pass_->positions[*pass_->parents[number]], pass_->positions[number]));
        found = {.moves = {moves.rbegin(), moves.rend()}};
        is_over = true;
    }

    std::unique_ptr<Machine> machine_;
    std::span<const Word> start_;
    std::size_t width_;
    int most_positions_;
    Account& account_;
    std::optional<Pass> pass_;
    std::vector<Word> batch_;
    Expansion expansion_;
};

}  // namespace

std::unique_ptr<Search> breadth_first_search(std::unique_ptr<Machine> machine, std::span<const Word> start,
                                             int most_positions, Account& account) {
    return std::make_unique<BeamSearch>(std::move(machine), start, any_number, most_positions, account);
}

std::unique_ptr<Search> beam_search(std::unique_ptr<Machine> machine, std::span<const Word> start, Account& account) {
    constexpr std::size_t narrowest = 256;
    return std::make_unique<BeamSearch>(std::move(machine), start, narrowest, any_number, account);
}

std::string move_between(Machine& machine, const Word* from, const Word* to) {
    for (const Successor& move : machine.successors(from))
        if (std::equal(move.position.begin(), move.position.end(), to)) return std::string(view(move.name));
    throw std::logic_error("the planner has taken a move that is not legal");
}

}  // namespace precept::detail::planning
