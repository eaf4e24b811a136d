#include <precept/engine/planner/search/counting_bound.hpp>
#include <precept/engine/planner/search/lm_cut.hpp>
#include <precept/engine/planner/search/optimal.hpp>

namespace precept::detail::planning {
namespace {

/// A*, with LM-cut or with no heuristic, run a state at a time.
///
/// A successor enters the queue with the cuts that it inherits, which takes no time, and is evaluated only on reaching
/// the front; most never do. If that raises its bound, it goes back in.
class AStar {
public:
    AStar(StateSpace& space, Canonicaliser& symmetry, const CountingBound& counting, LmCut* lm_cut, Account& account,
          std::uint64_t& expanded)
        : space_(space),
          symmetry_(symmetry),
          counting_(counting),
          lm_cut_(lm_cut),
          account_(account),
          expanded_(expanded),
          states_(account.budget(), space.words()),
          cheapest_(account.budget(), 1),
          paths_(account.budget(), 1),
          ends_(account.budget(), space.words()),
          cuts_(account.budget()),
          open_(account.budget()),
          next_(space.start()),
          taken_(space.task().operators.size(), account.budget()) {
        arrive({}, 0, 0);
    }

    /// No plan is cheaper. Only for a search that is not over.
    Cost bound() const { return open_.key().first; }

    /// Roughly what it holds.
    std::size_t bytes() const { return paths_.size() * (64 + 2 * sizeof(Word) * space_.words()); }

    /// Takes up one path. Returns whether the search is over, with `route` filled in if there is one.
    bool advance(std::optional<Route>& route) {
        const auto [bound, estimate] = open_.key();
        const int number = open_.front();
        open_.pop();
        const Path& path = *paths_[number];
        const Cost spent = bound - estimate;
        if (spent > *cheapest_[path.state]) return open_.empty();
        space_.load(symmetry_.has_symmetry() ? ends_[number] : states_[path.state], state_);
        if (space_.is_goal(state_))
            route = route_to(paths_, number);
        else if (const Cost counted = counting_.of(state_); counted > estimate)
            open_.push({spent + counted, counted}, number);
        else if (lm_cut_ == nullptr || evaluate(number, bound, spent))
            expand(number, bound, spent);
        return route || open_.empty();
    }

private:
    /// A way from the start to a state. A cheaper way is a new path, so the cuts along each stay valid.
    struct Path {
        int parent = -1;
        int op = -1;
        int state = 0;
        int cuts = -1;  // those first found at its end, in `cuts_`; -1 until it is evaluated
    };

    /// Takes note of a path that ends in `next_`.
    void arrive(Path path, Cost bound, Cost spent) {
        const auto [state, fresh] = states_.insert(symmetry_.canonical(next_.data()));
        if (fresh)
            cheapest_.add(&spent);
        else if (spent < *cheapest_[state])
            *cheapest_[state] = spent;
        else
            return;
        path.state = state;
        if (symmetry_.has_symmetry()) ends_.add(next_.data());
        open_.push({bound, bound - spent}, paths_.add(&path));
    }

    /// Gives LM-cut every cut along the path that no later operator of the path belongs to.
    void inherit_cuts(int number) {
        lm_cut_->reset();
        ++walk_;
        for (const Path* path = paths_[number];; path = paths_[path->parent]) {
            for (const Cut cut : path->cuts < 0 ? std::span<const Cut>() : cuts_[path->cuts]) {
                const std::span<const int> operators = lm_cut_->operators_of(cut);
                account_.work(operators.size());
                if (std::none_of(operators.begin(), operators.end(), [&](int op) { return taken_[op] == walk_; }))
                    lm_cut_->inherit(cut);
            }
            if (path->parent < 0) return;
            taken_[path->op] = walk_;
            account_.work();
        }
    }

    /// Returns whether the path still belongs at the front of the queue.
    bool evaluate(int number, Cost bound, Cost spent) {
        inherit_cuts(number);
        Path& path = *paths_[number];
        if (path.cuts >= 0) return true;
        found_.clear();
        if (!lm_cut_->complete(state_, found_)) {
            *cheapest_[path.state] = -1;  // so no path to this dead end is ever taken up again
            return false;
        }
        path.cuts = cuts_.add(found_);
        if (spent + lm_cut_->estimate() <= bound) return true;
        open_.push({spent + lm_cut_->estimate(), lm_cut_->estimate()}, number);
        return false;
    }

    void expand(int number, Cost bound, Cost spent) {
        ++expanded_;
        space_.applicable(state_, operators_);
        const std::size_t renaming = symmetry_.has_symmetry() ? 4 * state_.facts.size() : 0;
        account_.work((2 + operators_.size()) * (32 + next_.size() + renaming));
        for (const int op : operators_) {
            if (!space_.apply(state_, op, next_.data())) continue;
            const Cost cost = space_.cost(state_, op);
            const Cost inherited =
                lm_cut_ == nullptr ? 0 : lm_cut_->estimate() + lm_cut_->unshared(op) - space_.task().operators[op].cost;
            arrive({number, op}, std::max(bound, spent + cost + inherited), spent + cost);
        }
    }

    StateSpace& space_;
    Canonicaliser& symmetry_;
    const CountingBound& counting_;
    LmCut* lm_cut_;
    Account& account_;
    std::uint64_t& expanded_;

    StateSet states_;      // in canonical form
    Rows<Cost> cheapest_;  // by state
    Rows<Path> paths_;
    Rows<Word> ends_;  // by path: its state under the original names, kept only if there is symmetry
    Lists<Cut> cuts_;
    OpenList<int> open_;  // paths, by their bound and then by the part of it that is estimated

    State state_;
    std::vector<Word> next_;
    std::vector<int> operators_;
    std::vector<Cut> found_;
    std::uint64_t walk_ = 0;
    Metered<std::uint64_t> taken_;  // by operator: the last walk up a path that met it
};

/// On some tasks LM-cut costs far more than it saves, and nothing shows that beforehand. So a search without it runs
/// alongside, and whichever has proved the higher bound gets most of the time.
class OptimalSearch final : public TaskSearch {
public:
    OptimalSearch(const Brief& brief, const Atoms& atoms, ObjectClasses classes, Account& account)
        : TaskSearch(brief, account),
          symmetry_(std::move(classes), atoms, space_, account),
          counting_(*brief.task, account),
          lm_cut_(space_, *brief.relaxed, account),
          informed_(space_, symmetry_, counting_, &lm_cut_, account, expanded),
          blind_(std::in_place, space_, symmetry_, counting_, nullptr, account, expanded) {
        // One estimate of a long plan may cost the square of the task's size, where blind search has only a line to
        // follow.
        run(*blind_, std::min<std::uint64_t>(256 + 8 * space_.words(), 1024) * brief.task->facts.size());
    }

    void advance() override {
        const bool blind_leads = blind_ && blind_->bound() > informed_.bound();
        floor = blind_leads ? blind_->bound() : informed_.bound();
        if (blind_ && blind_->bytes() > account_.budget().memory() / (blind_leads ? 2 : 4)) blind_.reset();
        run(informed_, blind_leads ? steps_a_turn : leaders_steps);
        if (blind_ && !is_over) run(*blind_, blind_leads ? leaders_steps : steps_a_turn);
    }

    const char* shortcoming() const override { return space_.shortcoming(floor != no_ceiling); }

private:
    static constexpr std::uint64_t steps_a_turn = 100'000;
    static constexpr std::uint64_t leaders_steps = 5 * steps_a_turn;

    void run(AStar& search, std::uint64_t steps) {
        std::optional<Route> route;
        const std::uint64_t last_step = account_.steps() + steps;
        while (account_.steps() < last_step) {
            const Cost bound = search.bound();
            if (!search.advance(route)) continue;
            if (route) found = {std::move(*route)};
            return exhaust(found ? bound : no_ceiling);
        }
    }

    Canonicaliser symmetry_;
    CountingBound counting_;
    LmCut lm_cut_;
    AStar informed_;
    std::optional<AStar> blind_;
};

}  // namespace

std::unique_ptr<Search> optimal_search(const Brief& brief, const Atoms& atoms, ObjectClasses classes,
                                       Account& account) {
    return std::make_unique<OptimalSearch>(brief, atoms, std::move(classes), account);
}

}  // namespace precept::detail::planning
