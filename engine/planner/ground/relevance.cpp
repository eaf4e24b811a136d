#include <precept/engine/planner/ground/prices.hpp>
#include <precept/engine/planner/ground/relevance.hpp>

namespace precept::detail::planning {
namespace {

/// Finds, backwards from the goal, the literals that are worth making true and the quantities that are read.
class Relevance {
public:
    Relevance(const GroundTask& task, Account& account)
        : wanted(2 * task.facts.size()),
          is_read(task.quantities.size()),
          useful(task.operators.size()),
          task_(task),
          axioms_(task.facts.size()),
          touched_by_(account.budget()) {
        index_effects(account);
        for (const Axiom& axiom : task.axioms) axioms_[axiom.head].push_back(&axiom);

        for (const GroundLiteral literal : task.goal) want(literal);
        read(task.closing_cost);
        for (int op = 0; op < count_of(task.operators); ++op)
            if (!(least_surcharge(task, task.operators[op]) >= -task.operators[op].cost)) use(op);
        while (!literals_.empty() || !quantities_.empty()) {
            std::vector<int>& pending = literals_.empty() ? quantities_ : literals_;
            const int next = pending.back();
            pending.pop_back();
            &pending == &literals_ ? follow_literal(next) : follow_quantity(next);
        }
    }

    std::vector<bool> wanted;   // by literal
    std::vector<bool> is_read;  // by quantity
    std::vector<bool> useful;   // by operator

private:
    void index_effects(Account& account) {
        Lists<int> touches(account.budget());
        std::vector<int> touched;
        for (int op = 0; op < count_of(task_.operators); ++op) {
            for (const Effect& effect : task_.operators[op].effects) {
                touched.clear();
                for (const GroundLiteral result : effect.results) touched.push_back(fact_of(result));
                for (const Update& update : effect.updates)
                    if (update.quantity != plan_cost) touched.push_back(count_of(task_.facts) + update.quantity);
                touches.add(touched);
                account.work(touched.size());
                effects_.emplace_back(op, &effect);
            }
        }
        touched_by_ = touches.inverted(count_of(task_.facts) + count_of(task_.quantities));
        is_watched_.resize(effects_.size());
    }

    void want(GroundLiteral literal) {
        if (wanted[literal]) return;
        wanted[literal] = true;
        literals_.push_back(literal);
    }

    /// What is watched may have to be brought about or to be avoided.
    void watch(std::span<const GroundLiteral> literals) {
        for (const GroundLiteral literal : literals) {
            want(literal);
            want(opposite(literal));
        }
    }

    void read(const Linear& sum) {
        for (const Linear::Summand& summand : sum.summands) {
            if (!is_read[summand.quantity]) quantities_.push_back(summand.quantity);
            is_read[summand.quantity] = true;
        }
    }

    void read_updates(const Effect& effect, int quantity) {
        for (const Update& update : effect.updates) {
            if (update.quantity != quantity) continue;
            watch(effect.condition);
            read(update.amount);
        }
    }

    void use(int op) {
        if (useful[op]) return;
        useful[op] = true;
        for (const GroundLiteral needed : task_.operators[op].precondition) want(needed);
        for (const Effect& effect : task_.operators[op].effects) read_updates(effect, plan_cost);
    }

    void follow_literal(GroundLiteral literal) {
        const Fact fact = fact_of(literal);
        if (const int inequality = task_.facts[fact].inequality; inequality >= 0)
            read(task_.inequalities[inequality].margin);
        for (const Axiom* axiom : axioms_[fact])
            for (const GroundLiteral part : axiom->body) want(is_negative(literal) ? opposite(part) : part);
        for (const int index : touched_by_[fact]) {
            const auto [op, effect] = effects_[index];
            if (!useful[op] && set_has(effect->results, literal)) use(op);
            if (!is_watched_[index]) watch(effect->condition);
            is_watched_[index] = true;
        }
    }

    void follow_quantity(int index) {
        const Quantity& quantity = task_.quantities[index];
        read(quantity.left);
        read(quantity.right);
        if (quantity.fact >= 0) watch(std::array{positive(quantity.fact)});
        for (const int effect : touched_by_[count_of(task_.facts) + index]) {
            use(effects_[effect].first);
            read_updates(*effects_[effect].second, index);
        }
    }

    const GroundTask& task_;
    std::vector<std::vector<const Axiom*>> axioms_;
    std::vector<std::pair<int, const Effect*>> effects_;
    Lists<int> touched_by_;  // the effects on each fact, and then on each quantity
    std::vector<bool> is_watched_;
    GroundLiterals literals_;  // still to be followed, as are the next
    std::vector<int> quantities_;
};

/// Keeps the items whose indices pass, and returns each one's new index or -1.
template <class T>
std::vector<int> keep_only(std::vector<T>& items, const auto& passes) {
    std::vector<int> renamed(items.size(), -1);
    std::vector<T> kept;
    for (int index = 0; index < count_of(items); ++index) {
        if (!passes(index)) continue;
        renamed[index] = count_of(kept);
        kept.push_back(std::move(items[index]));
    }
    items = std::move(kept);
    return renamed;
}

struct Renaming {
    std::vector<int> facts;
    std::vector<int> quantities;

    void operator()(GroundLiterals& literals) const {
        std::erase_if(literals, [&](GroundLiteral literal) { return facts[fact_of(literal)] < 0; });
        for (GroundLiteral& literal : literals) literal = positive(facts[fact_of(literal)]) + (literal & 1);
    }

    void operator()(Linear& sum) const {
        for (Linear::Summand& summand : sum.summands) summand.quantity = quantities[summand.quantity];
    }

    void operator()(Effect& effect) const {
        (*this)(effect.condition);
        (*this)(effect.results);
        std::erase_if(effect.updates, [&](const Update& update) {
            return update.quantity != plan_cost && quantities[update.quantity] < 0;
        });
        for (Update& update : effect.updates) {
            if (update.quantity != plan_cost) update.quantity = quantities[update.quantity];
            (*this)(update.amount);
        }
    }
};

}  // namespace

void keep_relevant(GroundTask& task, Account& account) {
    const Relevance relevance(task, account);
    const auto matters = [&](Fact fact) {
        return relevance.wanted[positive(fact)] || relevance.wanted[negative(fact)];
    };
    const Renaming rename = {keep_only(task.facts, matters),
                             keep_only(task.quantities, [&](int quantity) { return relevance.is_read[quantity]; })};
    std::erase_if(task.inequalities, [&](const Inequality& inequality) { return !matters(inequality.fact); });
    for (int index = 0; index < count_of(task.inequalities); ++index) {
        Inequality& inequality = task.inequalities[index];
        inequality.fact = rename.facts[inequality.fact];
        task.facts[inequality.fact].inequality = index;
        rename(inequality.margin);
    }
    for (Quantity& quantity : task.quantities) {
        if (quantity.fact >= 0) quantity.fact = rename.facts[quantity.fact];
        rename(quantity.left);
        rename(quantity.right);
    }
    rename(task.goal);
    rename(task.closing_cost);
    std::erase_if(task.axioms, [&](const Axiom& axiom) { return !matters(axiom.head); });
    for (Axiom& axiom : task.axioms) {
        axiom.head = rename.facts[axiom.head];
        rename(axiom.body);
    }
    for (int index = 0; index < count_of(task.operators); ++index) {
        Operator& op = task.operators[index];
        if (!relevance.useful[index]) op.effects.clear();
        rename(op.precondition);
        for (Effect& effect : op.effects) rename(effect);
    }
}

}  // namespace precept::detail::planning
