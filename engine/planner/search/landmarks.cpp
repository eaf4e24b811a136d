#include <precept/engine/planner/search/landmarks.hpp>
#include <precept/engine/planner/store/bits.hpp>

#include <deque>

namespace precept::detail::planning {
namespace {

constexpr std::uint64_t labelling_steps = 400'000'000;

/// Labels each proposition with those that every relaxed plan for it must achieve: all that any one rule needs, and
/// only what its achievers have in common (the method of Zhu and Givan). What holds at the start is left out.
class Labels {
public:
    using Label = Metered<Proposition>;

    Labels(const RelaxedTask& relaxed, Account& account)
        : relaxed_(relaxed),
          account_(account),
          labels_(relaxed.propositions, Label(account.budget()), account.budget()),
          reached_(relaxed.propositions) {}

    /// Returns false if it would take too long.
    bool propagate() {
        const std::uint64_t last_step = account_.steps() + labelling_steps;
        queued_.resize(relaxed_.needs.size());
        for (const Proposition proposition : relaxed_.start) reached_[proposition] = true;
        for (const Proposition proposition : relaxed_.start) wake_readers(proposition);
        for (; !queue_.empty(); queue_.pop_front()) {
            if (account_.steps() > last_step || stored_ > account_.budget().memory() / 32) return false;
            const int rule = queue_.front();
            queued_[rule] = false;
            if (!gather(rule)) continue;
            for (const Proposition given : relaxed_.gives[rule]) narrow(given);
        }
        return true;
    }

    const Label& of(Proposition proposition) const { return labels_[proposition]; }

    /// What is needed by every rule that can be the first to achieve `target`.
    std::vector<Proposition> shared_needs(Proposition target, std::span<const int> achievers) const {
        std::optional<std::vector<Proposition>> shared;
        for (const int rule : achievers) {
            const std::span<const Proposition> needs = relaxed_.needs[rule];
            const auto comes_later = [&](Proposition need) {
                return !reached_[need] || set_has(labels_[need], target);
            };
            if (std::any_of(needs.begin(), needs.end(), comes_later)) continue;
            if (!shared) shared.emplace(needs.begin(), needs.end());
            std::erase_if(*shared, [&](Proposition need) { return !set_has(needs, need); });
        }
        return shared.value_or(std::vector<Proposition>());
    }

private:
    void wake_readers(Proposition proposition) {
        for (const int rule : relaxed_.needed_by[proposition]) {
            if (!queued_[rule]) queue_.push_back(rule);
            queued_[rule] = true;
        }
    }

    bool gather(int rule) {
        const std::span<const Proposition> needs = relaxed_.needs[rule];
        account_.work(needs.size());
        if (!std::all_of(needs.begin(), needs.end(), [&](Proposition need) { return reached_[need]; })) return false;
        gathered_.clear();
        for (const Proposition need : needs)
            gathered_.insert(gathered_.end(), labels_[need].begin(), labels_[need].end());
        account_.work(8 * gathered_.size());
        make_set(gathered_);
        return true;
    }

    void narrow(Proposition proposition) {
        Label& label = labels_[proposition];
        account_.work(4 * label.size());
        if (!reached_[proposition]) {
            reached_[proposition] = true;
            label.assign(gathered_.begin(), gathered_.end());
            label.insert(std::lower_bound(label.begin(), label.end(), proposition), proposition);
            stored_ += label.size();
        } else if (std::erase_if(label, [&](Proposition p) { return p != proposition && !set_has(gathered_, p); }) ==
                   0) {
            return;
        }
        wake_readers(proposition);
    }

    const RelaxedTask& relaxed_;
    Account& account_;
    Metered<Label> labels_;
    std::size_t stored_ = 0;
    std::vector<bool> reached_;
    std::deque<int> queue_;
    std::vector<bool> queued_;
    std::vector<Proposition> gathered_;
};

}  // namespace

LandmarkCount::LandmarkCount(const StateSpace& space, const RelaxedTask* relaxed_task, Account& account)
    : packing_(space.packing()), numbers_(2 * space.task().facts.size(), -1) {
    for (const GroundLiteral literal : space.task().goal) landmark_of(literal).is_goal = true;
    if (relaxed_task == nullptr) return;
    const RelaxedTask& relaxed = *relaxed_task;
    Labels labels(relaxed, account);
    if (!labels.propagate()) return;

    const auto is_literal = [&](Proposition proposition) { return proposition < count_of(numbers_); };
    const Lists<int> achievers = relaxed.gives.inverted(relaxed.propositions);
    for (const Proposition proposition : labels.of(relaxed.goal)) {
        if (!is_literal(proposition)) continue;
        const int later = number_of(proposition);
        for (const Proposition need : labels.shared_needs(proposition, achievers[proposition]))
            if (is_literal(need)) landmark_of(need).enables.push_back(later);
    }
}

int LandmarkCount::number_of(GroundLiteral literal) {
    if (numbers_[literal] < 0) {
        numbers_[literal] = count_of(landmarks_);
        landmarks_.push_back({literal, false, {}});
    }
    return numbers_[literal];
}

LandmarkCount::Landmark& LandmarkCount::landmark_of(GroundLiteral literal) {
    const int number = number_of(literal);
    return landmarks_[number];
}

int LandmarkCount::estimate(const State& state, Word* seen) const {
    const auto holds = [&](const Landmark& landmark) { return packing_.holds(state.words.data(), landmark.literal); };
    const auto unseen = [&](int number) { return !has_bit(seen, number); };
    for (int number = 0; number < count_of(landmarks_); ++number)
        if (holds(landmarks_[number])) add_bit(seen, number);
    int count = 0;
    for (int number = 0; number < count_of(landmarks_); ++number) {
        const Landmark& landmark = landmarks_[number];
        if (holds(landmark)) continue;
        if (unseen(number) || landmark.is_goal || std::any_of(landmark.enables.begin(), landmark.enables.end(), unseen))
            ++count;
    }
    return count;
}

}  // namespace precept::detail::planning
