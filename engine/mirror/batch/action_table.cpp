#include <precept/engine/mirror/batch/action_table.hpp>

#include <precept/engine/mirror/known/reasoner.hpp>
#include <precept/rules/plain/moves.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <map>

namespace precept::detail {
namespace {

constexpr std::string_view name_of_done = "(done)";

/// Goes through the bindings that one player might ever choose, and names each.
class PartFinder {
public:
    using Visit = std::function<void(const Value* arguments, std::string name)>;

    PartFinder(const Rules& rules, Value mover) : rules_(rules), reasoner_(rules, no_beliefs_, mover) {}

    void each_part(int index, const Visit& visit) {
        action_ = &rules_.actions[index];
        given_ = given_to(index);
        conjuncts_.assign(action_->parameters.count + 1, {});
        if (action_->precondition >= 0) add_conjuncts(rules_.nodes[action_->precondition]);
        bind(0, visit);
    }

private:
    struct Conjunct {
        const Node* condition = nullptr;
        std::map<std::vector<Value>, bool> is_false = {};  // by the arguments that it reads, if it does not read all
    };

    /// How many of a step's arguments every `then` gives it.
    int given_to(int index) const {
        if (!rules_.actions[index].is_step) return 0;
        int fewest = rules_.actions[index].parameters.count;
        for (const Node& node : rules_.nodes)
            if (node.op == Op::then && node.value == index) fewest = std::min(fewest, node.count);
        return fewest;
    }

    /// Files each under the number of parameters that must be bound before it can be judged.
    void add_conjuncts(const Node& condition) {
        if (condition.op != Op::conjunction) return conjuncts_[std::bit_width(condition.free)].push_back({&condition});
        for (int i = 0; i < condition.count; ++i) add_conjuncts(reasoner_.child(condition, i));
    }

    bool is_false(Conjunct& conjunct, int bound) {
        const Node& condition = *conjunct.condition;
        if (std::popcount(condition.free) == bound) return reasoner_.proves(condition, false, frame_);
        read_.clear();
        for (Word slots = condition.free; slots != 0; slots &= slots - 1)
            read_.push_back(frame_[std::countr_zero(slots)]);
        const auto [known, is_new] = conjunct.is_false.try_emplace(read_);
        if (is_new) known->second = reasoner_.proves(condition, false, frame_);
        return known->second;
    }

    void bind(int bound, const Visit& visit) {
        constexpr std::int64_t most_bindings = 20'000'000;
        if (++bindings_ > most_bindings)
            throw InputError(std::string(view(plain::action_title(rules_, *action_))) +
                             " has too many bindings to number; split it into an action and a step");
        for (Conjunct& conjunct : conjuncts_[bound])
            if (is_false(conjunct, bound)) return;
        if (bound == action_->parameters.count) return visit(frame_, name());
        const int type = rules_.nodes[action_->parameters.first + bound].type;
        for (int n = 0; n < rules_.types[type].size; ++n) {
            frame_[bound] = rules_.member(type, n);
            bind(bound + 1, visit);
        }
    }

    /// Whether a part of the notation prints the same in every position.
    bool is_fixed(const Node& part) {
        if (is_term(part.op)) return reasoner_.is_settled(part, frame_);
        if (part.op == Op::conditional)
            return reasoner_.proves(reasoner_.child(part, 0), false, frame_) ||
                   (reasoner_.proves(reasoner_.child(part, 0), true, frame_) && is_fixed(reasoner_.child(part, 1)));
        for (int i = 0; i < part.count; ++i)
            if (!is_fixed(reasoner_.child(part, i))) return false;
        return true;
    }

    /// Empty for a part that is silent.
    std::string name() {
        Text text;
        if (action_->notation < 0) return {};
        if (is_fixed(rules_.nodes[action_->notation])) {
            plain::write_part(text, reasoner_.evaluator(), rules_.nodes[action_->notation], frame_);
            return std::string(view(text));
        }
        for (int slot = given_; slot < action_->parameters.count; ++slot)
            if (rules_.is_read(*action_, slot))
                plain::write_value(text << ' ', rules_, rules_.nodes[action_->parameters.first + slot].type,
                                   frame_[slot]);
        if (text.empty() && action_->is_step) return {};
        return "(" + std::string(rules_.text(action_->name)) + std::string(view(text)) + ")";
    }

    const Rules& rules_;
    Beliefs no_beliefs_;
    Reasoner reasoner_;
    const Action* action_ = nullptr;
    int given_ = 0;
    std::vector<std::vector<Conjunct>> conjuncts_;
    std::vector<Value> read_;
    plain::Frame frame_ = {};
    std::int64_t bindings_ = 0;
};

}  // namespace

ActionTable::ActionTable(Game game)
    : game_(std::move(game)), parts_(rules_of(game_)), actions_(game_.players().size()) {
    const Rules& rules = rules_of(game_);
    std::map<std::string, std::vector<std::pair<Value, MoveNumber>>, decltype(&is_numbered_before)> by_name(
        is_numbered_before);
    bool has_steps = false;
    for (Value mover = 0; mover < rules.players; ++mover) {
        PartFinder finder(rules, mover);
        for (int index = 0; index < rules.actions.size; ++index) {
            const Action& action = rules.actions[index];
            if (action.is_chance) continue;
            finder.each_part(index, [&](const Value* arguments, std::string name) {
                has_steps = has_steps || action.is_step != name.empty();
                by_name[std::move(name)].emplace_back(mover, parts_.of(index, arguments));
            });
        }
    }
    if (has_steps) by_name[std::string(name_of_done)];
    for (const auto& [name, parts] : by_name) {
        for (const auto& [mover, part] : parts) actions_[mover][part] = name.empty() ? silent : size();
        if (has_steps && name == name_of_done) done_ = size();
        if (!name.empty()) names_.push_back(name);
    }
}

std::string ActionTable::objection_to(int number) const {
    if (number >= 0 && number < size()) return {};
    return fmt::format("{} has no action {}: its actions are 0 to {}", game_.name(), number, size() - 1);
}

void ActionTable::require_own(const Position& position) const {
    if (position.game() != game_) throw InputError("this is no position of " + game_.name() + " with these settings");
}

}  // namespace precept::detail
