#include <precept/engine/planner/ground/obstacle.hpp>
#include <precept/engine/planner/ground/pairs.hpp>
#include <precept/engine/planner/ground/ranges.hpp>
#include <precept/engine/planner/ground/relaxed.hpp>
#include <precept/engine/planner/ground/simplify.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/explain/unmet.hpp>

#include <fmt/format.h>

#include <set>

namespace precept::detail::planning {
namespace {

constexpr std::uint64_t most_steps_to_explain = 100'000'000;
constexpr int most_bindings_of_an_action = 20'000;

using Frame = std::array<Value, max_variables>;

/// A part of a condition that can never hold, with the values of its variables.
struct Blocker {
    Goal goal;
    Frame frame;
    std::string text;
};

/// Lets conditions be described without a position.
struct BareReader {
    const Rules& rules;
    const Node* nodes;

    Value value(int index, const Value* frame) const {
        const Node& term = nodes[index];
        return term.op == Op::variable ? frame[term.value] : term.op == Op::constant ? term.value : no_value;
    }
};

/// Follows what cannot be reached back from the goal: to the step that comes nearest to giving it, to what blocks that
/// step, and so on. It reads the rules as written, since the steps in question are not in the ground task.
class Tracer {
public:
    Tracer(TaskWriter& writer, Account& account)
        : writer_(writer),
          rules_(writer.rules),
          account_(account),
          last_step_(account.steps() + most_steps_to_explain) {
        find_ranges(writer.task, account);
        known_quantities_ = count_of(writer.task.quantities);
        const RelaxedTask relaxed(writer.task, account);
        const std::vector<int> depths = proposition_depths(relaxed);
        is_out_of_reach_.resize(2 * writer.task.facts.size());
        for (Fact fact = 0; fact < count_of(writer.task.facts); ++fact)
            is_out_of_reach_[positive(fact)] = depths[positive(fact)] < 0;
        for (const Fact fact : relaxed.negated) is_out_of_reach_[negative(fact)] = depths[negative(fact)] < 0;
    }

    std::string run() {
        constexpr int links_shown = 3;
        if (writer_.goal_condition() == nullptr) return {};
        std::vector<Blocker> blockers;
        collect_blockers(writer_.goal_of(*writer_.goal_condition()), blockers);
        if (blockers.empty()) return {};
        std::string text = "the goal needs " + blockers[0].text + ", which can never hold";
        std::vector<std::string> links;
        for (std::optional<Blocker> next = blockers[0]; next && seen_.insert(next->text).second;)
            next = follow(Blocker(*next), links);
        for (int i = 0; i < count_of(links); ++i) {
            if (i == 0 || i + links_shown > count_of(links))
                text += "; " + links[i];
            else if (i == 1)
                text += "; and so on, until";
        }
        return text;
    }

private:
    /// A step that would give what is sought, and how far it is from possible.
    struct Attempt {
        std::string step;
        std::vector<Blocker> blockers;
        int distance = 0;
    };

    bool is_out_of_reach(GroundLiteral literal) const {
        const GroundTask& task = writer_.task;
        if (literal < count_of(is_out_of_reach_) && is_out_of_reach_[literal]) return true;
        const int index = task.facts[fact_of(literal)].inequality;
        if (index < 0 || is_negative(literal)) return false;
        const Linear& margin = task.inequalities[index].margin;
        return margin.summands.back().quantity < known_quantities_ &&
               !may_hold(task.inequalities[index], range_of(task, margin));
    }

    void collect_blockers(Goal goal, std::vector<Blocker>& into) {
        if (goal.needs_all() || goal.needs_every_binding()) {
            writer_.for_each_part(goal, [&](Goal part) {
                collect_blockers(part, into);
                return into.size() < 8;
            });
            return;
        }
        GroundLiterals literals;
        if (writer_.conjoin(goal, literals) &&
            std::ranges::none_of(literals, [&](GroundLiteral literal) { return is_out_of_reach(literal); }))
            return;
        account_.work(256);
        BareReader reader = {rules_, rules_.nodes.data};
        into.push_back({goal, writer_.frame, std::string(view(plain::describe(reader, goal, writer_.frame.data())))});
    }

    /// The fact that a blocker is about, or the first function in it that can change.
    const Node* subject_of(const Node& node) const {
        if (node.op == Op::fact || (node.op == Op::function && !node.timeless)) return &node;
        if (!is_comparison(node.op) && !has_trait(node.op, Operation::calculated)) return nullptr;
        for (const Node& part : children(rules_, node))
            if (const Node* const subject = subject_of(part)) return subject;
        return nullptr;
    }

    bool has_plain_arguments(const Node& node) const {
        return std::ranges::all_of(children(rules_, node).first(rules_.relations[node.value].arguments.count),
                                   [](const Node& term) { return term.op == Op::variable || term.op == Op::constant; });
    }

    /// Adds what can be said of a blocker, and returns what blocks it in turn.
    std::optional<Blocker> follow(const Blocker& blocker, std::vector<std::string>& links) {
        const Node* const subject = subject_of(*blocker.goal.node);
        if (subject == nullptr || !has_plain_arguments(*subject)) return std::nullopt;
        tuple_of(rules_, *subject, blocker.frame.data(), sought_);
        if (rules_.address(rules_.relations[sought_[0]], sought_.data() + 1) < 0) return std::nullopt;
        const bool is_number = subject->op == Op::function;
        sought_op_ = is_number ? Op::assign : blocker.goal.wanted ? Op::add_fact : Op::delete_fact;
        best_.reset();
        is_unsure_ = false;
        for (int action = 0; action < rules_.actions.size; ++action) {
            const std::span<const Node> variables = parameters(rules_, rules_.actions[action]);
            search_effect(action, rules_.nodes[rules_.actions[action].effect], {variables.begin(), variables.end()},
                          {&rules_.nodes[rules_.actions[action].precondition]});
        }
        const std::string name = tuple_text(rules_, sought_);
        const std::string deed = is_number ? "change " + name : blocker.goal.wanted ? "add " + name : "delete " + name;
        if (best_ && !best_->blockers.empty()) {
            links.push_back(fmt::format("{} would {}, but needs {}", best_->step, deed, best_->blockers[0].text));
            return best_->blockers[0];
        }
        if (!best_ && !is_unsure_) links.push_back("no action can " + deed);
        if (best_ && is_number) add_range(name, links);
        return std::nullopt;
    }

    void add_range(const std::string& name, std::vector<std::string>& links) const {
        const int atom = writer_.atoms.find(sought_);
        for (const Quantity& quantity : std::span(writer_.task.quantities).first(known_quantities_)) {
            if (atom < 0 || quantity.atom != atom) continue;
            std::vector<std::string> ends;
            if (quantity.range.low.has_value()) ends.push_back("at least " + quantity.range.low.text());
            if (quantity.range.high.has_value()) ends.push_back("at most " + quantity.range.high.text());
            if (!ends.empty()) links.push_back(name + " is always " + joined(ends, " and "));
        }
    }

    /// Looks for what is sought in an effect, which has these variables in scope and takes place under these
    /// conditions.
    void search_effect(int action, const Node& effect, std::vector<Node> variables,
                       std::vector<const Node*> conditions) {
        const std::span<const Node> parts = children(rules_, effect);
        if (effect.op == Op::for_each) variables.insert(variables.end(), parts.begin(), parts.end() - 1);
        if (effect.op == Op::when) conditions.push_back(parts.data());
        if (!has_trait(effect.op, Operation::of_relation)) {
            for (const Node& part : parts)
                if (operation(part.op).kind == Operation::Kind::effect)
                    search_effect(action, part, variables, conditions);
            return;
        }
        if (effect.value != sought_[0] || (sought_op_ != Op::assign && effect.op != sought_op_)) return;
        if (!has_plain_arguments(effect) || rules_.actions[action].is_step) {
            is_unsure_ = true;
            return;
        }
        Frame frame;
        frame.fill(no_value);
        for (int i = 0; i + 1 < count_of(sought_); ++i) {
            const Value value = sought_[1 + i];
            const bool is_variable = parts[i].op == Op::variable;
            if (is_variable && frame[parts[i].value] == no_value && rules_.place(parts[i].type, value) >= 0)
                frame[parts[i].value] = value;
            if ((is_variable ? frame[parts[i].value] : parts[i].value) != value) return;
        }
        int left = most_bindings_of_an_action;
        try_bindings(action, variables, conditions, frame, left);
    }

    void try_bindings(int action, std::span<const Node> variables, const std::vector<const Node*>& conditions,
                      Frame& frame, int& left) {
        if (left <= 0 || account_.steps() > last_step_) {
            is_unsure_ = true;
        } else if (variables.empty()) {
            --left;
            judge(action, conditions, frame);
        } else if (Value& value = frame[variables[0].value]; value != no_value) {
            try_bindings(action, variables.subspan(1), conditions, frame, left);
        } else {
            for (int n = 0; n < rules_.types[variables[0].type].size && left > 0; ++n) {
                value = rules_.member(variables[0].type, n);
                try_bindings(action, variables.subspan(1), conditions, frame, left);
            }
            value = no_value;
        }
    }

    // A blocker that may change is the more telling, and one that has been mentioned already says nothing.
    void judge(int action, const std::vector<const Node*>& conditions, const Frame& frame) {
        Attempt attempt;
        for (const Node* condition : conditions) {
            writer_.frame = frame;
            collect_blockers(writer_.goal_of(*condition), attempt.blockers);
        }
        for (const Blocker& blocker : attempt.blockers)
            attempt.distance += seen_.contains(blocker.text) ? 100 : blocker.goal.node->timeless ? 10 : 1;
        if (best_ && best_->distance <= attempt.distance) return;
        Tuple step = {rules_.relations.size + action};
        step.insert(step.end(), frame.begin(), frame.begin() + rules_.actions[action].parameters.count);
        attempt.step = tuple_text(rules_, step);
        best_ = std::move(attempt);
    }

    TaskWriter& writer_;
    const Rules& rules_;
    Account& account_;
    std::uint64_t last_step_;
    std::vector<bool> is_out_of_reach_;  // by literal
    int known_quantities_ = 0;           // those that have ranges
    std::set<std::string> seen_;

    Tuple sought_;
    Op sought_op_ = Op::add_fact;  // `assign` stands for any change to a number
    std::optional<Attempt> best_;
    bool is_unsure_ = false;  // some effect that might give what is sought was not tried
};

/// One fact of the goal, or two, that no reachable state has.
std::string clash_in_goal(TaskWriter& writer, Account& account) {
    GroundTask& task = writer.task;
    simplify(task, account);
    if (task.unsolvable || !can_pair_facts(task, account)) return {};
    const auto analysis = pairs_from_start(task, account.steps() + 2 * most_steps_to_explain, account);
    if (!analysis) return {};
    Facts goals = stored_facts(task, task.goal, false);
    std::erase_if(goals, [&](Fact fact) { return task.facts[fact].atom < 0; });
    const auto name = [&](Fact fact) { return tuple_text(writer.rules, writer.atoms[task.facts[fact].atom]); };
    for (const Fact fact : goals)
        if (!analysis->pairs.has(fact, fact))
            return fmt::format("the goal needs {}, and every way to it needs facts that exclude each other",
                               name(fact));
    for (const Fact one : goals)
        for (const Fact other : goals)
            if (!analysis->pairs.has(one, other))
                return fmt::format("the goal needs both {} and {}, which exclude each other", name(one), name(other));
    return {};
}

}  // namespace

std::string find_obstacle(TaskWriter& writer, Account& account) {
    const std::string trace = Tracer(writer, account).run();
    return printable(trace.empty() ? clash_in_goal(writer, account) : trace);
}

}  // namespace precept::detail::planning
