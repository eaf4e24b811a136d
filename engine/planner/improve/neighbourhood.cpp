#include <precept/engine/planner/improve/neighbourhood.hpp>
#include <precept/engine/planner/store/queues.hpp>

namespace precept::detail::planning {
namespace {

class NeighbourhoodSearch final : public TaskSearch {
public:
    NeighbourhoodSearch(const Brief& brief, Account& account) : TaskSearch(brief, account), next_(space_.start()) {}

    void advance() override {
        if (!pass_) return begin();
        if (pass_->gathered < pass_->states.size() && pass_->states.size() < size_) return gather();
        if (pass_->ways.size() == 0) return set_out();
        if (!pass_->open.empty()) return settle_one();
        pass_.reset();
        size_ *= 2;
        const std::size_t bytes = static_cast<std::size_t>(size_) * (64 + sizeof(Word) * next_.size());
        is_over = bytes > account_.budget().memory() / 4 || size_ > 1 << 28;
    }

private:
    struct Way {
        int parent = -1;
        int op = -1;
        Cost spent = no_ceiling;
    };

    struct Pass {
        Pass(Budget& budget, int words) : states(budget, words), ways(budget, 1), open(budget) {}

        StateSet states;  // the start first
        int gathered = 0;
        Rows<Way> ways;  // by state
        OpenList<int> open;
    };

    void begin() {
        if (!brief_.best || brief_.best->route.empty()) return account_.work(1 << 16);  // there is nothing to go by yet
        pass_.emplace(account_.budget(), space_.words());
        space_.load(space_.start().data(), state_);
        pass_->states.insert(state_.words.data());
        for (const int op : brief_.best->route) {
            space_.step(state_, op);
            pass_->states.insert(state_.words.data());
        }
        size_ = std::max(size_, 8 * pass_->states.size());
    }

    void each_successor(int number, const auto& visit) {
        ++expanded;
        space_.load(pass_->states[number], state_);
        space_.applicable(state_, operators_);
        account_.work((2 + operators_.size()) * (32 + next_.size()));
        for (const int op : operators_)
            if (space_.apply(state_, op, next_.data())) visit(op);
    }

    void gather() {
        each_successor(pass_->gathered++, [&](int) { pass_->states.insert(next_.data()); });
    }

    void set_out() {
        for (const Way unreached; pass_->ways.size() < pass_->states.size();) pass_->ways.add(&unreached);
        pass_->ways[0]->spent = 0;
        pass_->open.push({0, 0}, 0);
    }

    /// One step of Dijkstra's algorithm.
    void settle_one() {
        const Cost spent = pass_->open.key().first;
        const int number = pass_->open.front();
        pass_->open.pop();
        if (spent > pass_->ways[number]->spent || spent >= brief_.ceiling) return account_.work();
        each_successor(number, [&](int op) {
            const int child = pass_->states.find(next_.data());
            const Cost total = child < 0 ? no_ceiling : spent + space_.cost(state_, op);
            if (child < 0 || total >= pass_->ways[child]->spent) return;
            *pass_->ways[child] = {number, op, total};
            pass_->open.push({total, 0}, child);
        });
        if (!space_.is_goal(state_) || spent >= cheapest_plan_) return;
        cheapest_plan_ = spent;
        found = {route_to(pass_->ways, number)};
        pass_.reset();
    }

    std::optional<Pass> pass_;
    int size_ = 1000;
    Cost cheapest_plan_ = no_ceiling;
    std::vector<Word> next_;
    State state_;
    std::vector<int> operators_;
};

}  // namespace

std::unique_ptr<Search> neighbourhood_search(const Brief& brief, Account& account) {
    return std::make_unique<NeighbourhoodSearch>(brief, account);
}

}  // namespace precept::detail::planning
