#include <precept/engine/planner/ground/query.hpp>
#include <precept/engine/planner/ground/reach.hpp>
#include <precept/rules/model/error.hpp>

#include <fmt/format.h>

namespace precept::detail::planning {
namespace {

/// A Datalog rule: wherever the query is met, the head is reached.
struct Consequence {
    Pattern head;
    JoinQuery query;
};

/// Restates a task's actions and derived predicates as consequences.
class Restater {
public:
    explicit Restater(const Rules& rules) : rules_(rules) {
        for (int relation = 0; relation < rules.relations.size; ++relation)
            if (rules.relations[relation].kind == Relation::Kind::derived) restate_derived(relation);
        for (int action = 0; action < rules.actions.size; ++action) restate_action(action);
    }

    std::vector<Consequence> consequences;

private:
    void add(const Pattern& head, const std::vector<Requirements>& alternatives, const QueryBuilder& builder) {
        std::vector<int> outputs;
        for (const Term term : head.terms)
            if (term < 0) outputs.push_back(~term);
        for (const Requirements& one : alternatives) consequences.push_back({head, {one, builder.types(), outputs}});
    }

    void restate_derived(int index) {
        const Relation& relation = rules_.relations[index];
        QueryBuilder builder(rules_, 0);
        Pattern head{index, {}};
        for (int slot = 0; slot < relation.arguments.count; ++slot) {
            builder.declare({.value = slot, .type = rules_.arguments[relation.arguments.first + slot].type});
            head.terms.push_back(~slot);
        }
        add(head, builder.alternatives({rules_.nodes.data, rules_.nodes[relation.body]}), builder);
    }

    void restate_action(int index) {
        const Action& action = rules_.actions[index];
        QueryBuilder builder(rules_, 0);
        Pattern head{rules_.relations.size + index, {}};
        for (int slot = 0; slot < action.parameters.count; ++slot) {
            builder.declare(parameters(rules_, action)[slot]);
            head.terms.push_back(~slot);
        }
        add(head, builder.alternatives({rules_.nodes.data, rules_.nodes[action.precondition]}), builder);
        restate_effect(rules_.nodes[action.effect], {Requirements{{head}, {}, {}}}, builder);
    }

    void restate_effect(const Node& effect, const std::vector<Requirements>& context, QueryBuilder& builder) {
        const std::span<const Node> parts = children(rules_, effect);
        switch (EffectOp(effect.op)) {
            case EffectOp::add_fact:
                return add(builder.pattern(effect), context, builder);
            case EffectOp::effects:
                for (const Node& part : parts) restate_effect(part, context, builder);
                return;
            case EffectOp::for_each:
                for (const Node& variable : parts.first(effect.value)) builder.declare(variable);
                return restate_effect(parts.back(), context, builder);
            case EffectOp::when: {
                std::vector<Requirements> narrowed = context;
                QueryBuilder::combine(narrowed, builder.alternatives({rules_.nodes.data, parts[0]}));
                return restate_effect(parts[1], narrowed, builder);
            }
            case EffectOp::delete_fact:
            case EffectOp::increase:
            case EffectOp::assign:
                return;  // none of these reaches a fact
            case EffectOp::turn:
            case EffectOp::then:
            case EffectOp::progress:
                break;  // the checker keeps these out of tasks
        }
        misplaced(effect.op);
    }

    const Rules& rules_;
};

/// Draws every consequence. Each atom in turn is joined with those before it, so no binding is looked for twice.
class Reacher {
public:
    Reacher(const Rules& rules, Atoms& atoms, Account& account, int limit)
        : rules_(rules),
          atoms_(atoms),
          account_(account),
          limit_(limit),
          consequences_(Restater(rules).consequences),
          join_(rules, atoms, account),
          triggers_(rules.relations.size + rules.actions.size),
          listed_(triggers_.size()),
          instances_(triggers_.size()) {
        for (const Consequence& consequence : consequences_) {
            const std::vector<Pattern>& present = consequence.query.requirements.present;
            for (int seed = 0; seed < count_of(present); ++seed) {
                triggers_[present[seed].relation].emplace_back(&consequence, seed);
                // Most actions are only ever a join's seed, and they are many.
                if (present.size() > 1) listed_[present[seed].relation] = true;
            }
            if (values_.size() < consequence.query.types.size())
                values_.resize(consequence.query.types.size(), unbound);
        }
        std::fill_n(listed_.begin(), rules.relations.size, true);
    }

    void run() {
        while (atoms_.published() < atoms_.size()) atoms_.publish(true);
        for (const Consequence& consequence : consequences_) draw(consequence, -1, -1);
        while (atoms_.published() < atoms_.size()) {
            const int atom = atoms_.published();
            const int relation = atoms_[atom][0];
            atoms_.publish(listed_[relation]);
            account_.work(1 + triggers_[relation].size());
            for (const auto& [consequence, seed] : triggers_[relation]) draw(*consequence, seed, atom);
        }
    }

private:
    void draw(const Consequence& consequence, int seed, int atom) {
        const auto add_head = [&] {
            join_.fill(consequence.head, tuple_);
            if (atoms_.add(tuple_)) count(consequence.head.relation);
            return true;
        };
        join_.run(consequence.query, values_.data(), add_head, seed, atom);
    }

    void count(int relation) {
        ++instances_[relation];
        const bool is_action = relation >= rules_.relations.size;
        if (++(is_action ? actions_ : facts_) > limit_) refuse(is_action);
        if (atoms_.size() % 65'536 == 0)
            account_.budget().report([&] { return fmt::format("grounding: {} actions, {} facts", actions_, facts_); });
    }

    [[noreturn]] void refuse(bool is_action) const {
        const auto first_action = instances_.begin() + rules_.relations.size;
        const auto first = is_action ? first_action : instances_.begin();
        const auto most = std::max_element(first, is_action ? instances_.end() : first_action);
        const int index = static_cast<int>(most - first);
        throw InputError(
            fmt::format("problem {} has more than {} ground {}, which is the limit; {} of them come from {}",
                        rules_.text(rules_.name), limit_, is_action ? "actions" : "facts", *most,
                        rules_.text(is_action ? rules_.actions[index].name : rules_.relations[index].name)));
    }

    const Rules& rules_;
    Atoms& atoms_;
    Account& account_;
    int limit_;
    std::vector<Consequence> consequences_;
    Join join_;
    std::vector<std::vector<std::pair<const Consequence*, int>>> triggers_;  // by relation: the patterns it can seed
    std::vector<bool> listed_;
    std::vector<int> instances_;
    int actions_ = 0;
    int facts_ = 0;
    std::vector<Value> values_;
    Tuple tuple_;
};

}  // namespace

void reach(const Rules& rules, Atoms& atoms, Account& account, int limit) {
    Reacher(rules, atoms, account, limit).run();
}

}  // namespace precept::detail::planning
