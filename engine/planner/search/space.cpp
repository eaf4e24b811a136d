#include <precept/engine/planner/search/space.hpp>

#include <numeric>

namespace precept::detail::planning {

Deriver::Deriver(const GroundTask& task, const Packing& packing, Account& account)
    : packing_(packing), account_(account), readers_(account.budget()) {
    if (task.axioms.empty()) return;
    Lists<GroundLiteral> bodies(account.budget());
    for (const Axiom& axiom : task.axioms) {
        if (axiom.body.empty()) unconditional_.push_back(bodies.size());
        bodies.add(axiom.body);
        heads_.push_back(axiom.head);
        sizes_.push_back(count_of(axiom.body));
    }
    readers_ = bodies.inverted(2 * count_of(task.facts));
    for (Fact fact = 0; fact < count_of(task.facts); ++fact)
        if (!readers_[negative(fact)].empty()) negated_.push_back(fact);
    const std::vector<int> ranks = dependency_ranks(task);
    std::sort(negated_.begin(), negated_.end(), [&](Fact a, Fact b) { return ranks[a] < ranks[b]; });
}

void Deriver::conclude(int axiom, State& state) {
    if (packing_.has(state.words.data(), heads_[axiom])) return;
    packing_.add(state.words.data(), heads_[axiom]);
    state.facts.push_back(heads_[axiom]);
}

void Deriver::meet(GroundLiteral literal, State& state) {
    for (const int axiom : readers_[literal])
        if (--unmet_[axiom] == 0) conclude(axiom, state);
}

void Deriver::derive(State& state) {
    if (heads_.empty()) return;
    account_.work(heads_.size());
    unmet_ = sizes_;
    std::size_t followed = 0;
    const auto follow_up = [&] {
        while (followed < state.facts.size()) meet(positive(state.facts[followed++]), state);
    };
    for (const int axiom : unconditional_) conclude(axiom, state);
    follow_up();
    // By its turn, whatever could derive a fact has been followed up, so if it does not hold, it never will.
    for (const Fact fact : negated_) {
        if (packing_.has(state.words.data(), fact)) continue;
        meet(negative(fact), state);
        follow_up();
    }
}

OperatorIndex::OperatorIndex(const GroundTask& task, const Packing& packing, Account& account)
    : packing_(packing),
      tests_(account.budget()),
      operators_(task.operators.size(), account.budget()),
      roots_(2 * task.facts.size(), -1) {
    // The test that is least likely to pass comes first.
    const auto rarer = [&](GroundLiteral a, GroundLiteral b) {
        const auto rarity = [&](GroundLiteral literal) {
            return is_negative(literal) ? 0 : packing.rarity(fact_of(literal));
        };
        return std::pair(rarity(b), a) < std::pair(rarity(a), b);
    };
    Lists<GroundLiteral> paths(account.budget());
    GroundLiterals sorted;
    for (const Operator& op : task.operators) {
        sorted = op.precondition;
        std::sort(sorted.begin(), sorted.end(), rarer);
        paths.add(sorted);
        account.work(8 * sorted.size());
    }
    std::iota(operators_.begin(), operators_.end(), 0);
    std::sort(operators_.begin(), operators_.end(), [&](int a, int b) {
        account.work();
        const auto order =
            std::lexicographical_compare_three_way(paths[a].begin(), paths[a].end(), paths[b].begin(), paths[b].end());
        return order != 0 ? order < 0 : a < b;
    });

    std::vector<int> open;  // the tests along the last path
    const auto close_below = [&](std::size_t depth) {
        for (; open.size() > depth; open.pop_back()) tests_[open.back()].after = count_of(tests_);
    };
    for (int i = 0; i < count_of(operators_); ++i) {
        const std::span<const GroundLiteral> path = paths[operators_[i]];
        std::size_t shared = 0;
        while (shared < std::min(open.size(), path.size()) && tests_[open[shared]].literal == path[shared]) ++shared;
        close_below(shared);
        for (const GroundLiteral literal : path.subspan(shared)) {
            if (open.empty())
                (is_negative(literal) ? negative_roots_.emplace_back() : roots_[literal]) = count_of(tests_);
            open.push_back(count_of(tests_));
            tests_.push_back({literal, 0, i});
        }
    }
    close_below(0);
    tests_.push_back({0, 0, count_of(operators_)});
}

void OperatorIndex::scan(int first, int last, const State& state, std::vector<int>& into) const {
    for (int test = first; test < last;) {
        if (packing_.holds(state.words.data(), tests_[test].literal)) {
            for (int i = tests_[test].first_operator; i < tests_[test + 1].first_operator; ++i)
                into.push_back(operators_[i]);
            ++test;
        } else {
            test = tests_[test].after;
        }
    }
}

void OperatorIndex::applicable(const State& state, std::vector<int>& into) const {
    into.assign(operators_.begin(), operators_.begin() + tests_[0].first_operator);
    for (const Fact fact : state.facts)
        if (const int root = roots_[positive(fact)]; root >= 0) scan(root, tests_[root].after, state, into);
    for (const int root : negative_roots_) scan(root, tests_[root].after, state, into);
}

StateSpace::StateSpace(const GroundTask& task, const Mutexes& mutexes, Account& account)
    : task_(task),
      mutexes_(mutexes),
      account_(account),
      packing_(task, mutexes.groups),
      reckoner_(task, packing_, account),
      deriver_(task, packing_, account),
      stepped_(words()) {
    for (const Operator& op : task.operators)
        for (const Effect& effect : op.effects) has_updates_ = has_updates_ || !effect.updates.empty();
}

std::vector<Word> StateSpace::start() {
    std::vector<Word> state(words());
    for (Fact fact = 0; fact < count_of(task_.facts); ++fact)
        if (task_.facts[fact].initial) packing_.add(state.data(), fact);
    reckoner_.write_start(state.data());
    return state;
}

void StateSpace::load(const Word* stored, State& into) {
    into.words.assign(stored, stored + words());
    into.words.resize(packing_.all_words());
    packing_.list(stored, into.facts);
    reckoner_.reckon(into);
    deriver_.derive(into);
}

void StateSpace::applicable(const State& state, std::vector<int>& into) {
    if (!index_) index_.emplace(task_, packing_, account_);
    index_->applicable(state, into);
}

bool StateSpace::apply(const State& state, int op, Word* next) {
    std::copy_n(state.words.data(), words(), next);
    adds_.clear();
    for (const Effect& effect : task_.operators[op].effects) {
        if (!packing_.all_hold(state.words.data(), effect.condition)) continue;
        if (has_updates_) reckoner_.update(state, effect, next);
        for (const GroundLiteral result : effect.results) {
            if (is_negative(result))
                packing_.remove(next, fact_of(result));
            else
                adds_.push_back(fact_of(result));
        }
    }
    for (const Fact fact : adds_) packing_.add(next, fact);
    for (const Fact fact : adds_)
        for (const Fact partner : mutexes_.fatal_with[fact])
            if (packing_.has(next, partner)) return false;
    return !has_updates_ || reckoner_.accepts(task_.operators[op], next);
}

bool StateSpace::step(State& state, int op) {
    if (!apply(state, op, stepped_.data())) return false;
    account_.work(32 + stepped_.size() / 4);
    if (packing_.all_words() == words() && task_.quantities.empty()) {
        state.words.swap(stepped_);
    } else {
        load(stepped_.data(), state);
        account_.work(state.facts.size());
    }
    return true;
}

// The goal that the last state failed on is the likeliest to fail, so the test starts there.
bool StateSpace::is_goal(const State& state) {
    for (std::size_t left = task_.goal.size(); left > 0; --left) {
        if (!packing_.holds(state.words.data(), task_.goal[last_unmet_goal_])) return false;
        if (++last_unmet_goal_ == task_.goal.size()) last_unmet_goal_ = 0;
    }
    return true;
}

Rational StateSpace::exact_cost(const State& state, int op) const {
    Rational cost = Rational(task_.operators[op].cost) / task_.cost_scale;
    for (const Effect& effect : task_.operators[op].effects)
        for (const Update& update : effect.updates)
            if (update.quantity == plan_cost && packing_.all_hold(state.words.data(), effect.condition))
                cost = cost + update.amount.value(state.values);
    return cost;
}

Cost StateSpace::cost(const State& state, int op) {
    return has_updates_ ? in_units(exact_cost(state, op)) : task_.operators[op].cost;
}

Cost StateSpace::in_units(const Rational& cost) {
    constexpr Cost dearest = Cost{1} << 44;
    const Rational units = cost * task_.cost_scale;
    const Rational rounded = std::clamp<Rational>(units.floor(), -dearest, dearest);
    has_rounded_ = has_rounded_ || rounded != units;
    return rounded.whole().value_or(dearest);
}

const char* StateSpace::shortcoming(bool of_costs) const {
    static_assert(Rational::most_digits == 1000);
    if (reckoner_.has_met_long_number()) return "some of its numbers grow past 1,000 digits";
    return of_costs && has_rounded_ ? "some of its steps cost too much, or too fine a fraction, to add up exactly"
                                    : nullptr;
}

}  // namespace precept::detail::planning
