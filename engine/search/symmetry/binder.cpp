#include <precept/engine/search/symmetry/binder.hpp>

#include <precept/rules/model/children.hpp>

namespace precept::detail {

void Binder::each_binding(const Loop& loop) {
    Word slots = 0;
    for (const Node& variable : nodes_in(rules_, loop.variables)) slots |= Word{1} << variable.value;
    bind(loop, slots);
}

/// The variable with the fewest values goes first: a direction, say, after which each step has only one end.
void Binder::bind(const Loop& loop, Word unbound) {
    const Node* next = nullptr;
    for (const Node& variable : nodes_in(rules_, loop.variables)) {
        if ((unbound >> variable.value & 1) == 0) continue;
        if (next == nullptr || rules_.types[variable.type].size < rules_.types[next->type].size) next = &variable;
    }
    if (next == nullptr) return loop.visit();
    const Word slot = Word{1} << next->value;
    const Word open = loop.open | (unbound & ~slot);
    for (int n = 0; n < rules_.types[next->type].size; ++n) {
        formulas_.step();
        loop.frame[next->value] = rules_.member(next->type, n);
        if (loop.test == nullptr || open == 0 || might_be(*loop.test, loop.wanted, loop.frame, open, slot))
            bind(loop, unbound & ~slot);
    }
}

/// False only if a condition cannot come out as `wanted`, whatever the `open` slots get. Parts that do not read the
/// slot just bound have been looked at before.
bool Binder::might_be(const Node& node, bool wanted, Frame& frame, Word open, Word just_bound) {
    if ((node.free & just_bound) == 0) return true;
    if ((node.free & open) == 0) return writer_(node, frame) != (wanted ? Formulas::no : Formulas::yes);
    const std::span<const Node> parts = children(rules_, node);
    if (node.op == Op::negation) return might_be(parts[0], !wanted, frame, open, just_bound);
    if (node.op == (wanted ? Op::exists : Op::forall) && node.value == 1 && parts[0].type == Rules::direction_type) {
        bool might = false;
        each_binding({{node.first, 1}, &parts[1], wanted, frame, [&] { might = true; }, open});
        return might;
    }
    if (node.op != Op::conjunction && node.op != Op::disjunction) return true;
    const bool needs_all = (node.op == Op::conjunction) == wanted;
    for (const Node& part : parts) {
        if (might_be(part, wanted, frame, open, just_bound) != needs_all) return !needs_all;
    }
    return needs_all;
}

}  // namespace precept::detail
