#include <precept/engine/search/symmetry/binder.hpp>

namespace precept::detail {

void Binder::each_binding(const Loop& loop) {
    Word slots = 0;
    for (int i = 0; i < loop.variables.count; ++i) slots |= Word{1} << rules_.nodes[loop.variables.first + i].value;
    bind(loop, slots);
}

/// The variable with the fewest values goes first: a direction, say, after which each step has only one end.
void Binder::bind(const Loop& loop, Word unbound) {
    const Node* next = nullptr;
    for (int i = 0; i < loop.variables.count; ++i) {
        const Node& variable = rules_.nodes[loop.variables.first + i];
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
    const Node* children = &rules_.nodes[node.first];
    if (node.op == Op::negation) return might_be(children[0], !wanted, frame, open, just_bound);
    if (node.op == (wanted ? Op::exists : Op::forall) && node.value == 1 && children[0].type == Rules::direction_type) {
        bool might = false;
        each_binding({{node.first, 1}, &children[1], wanted, frame, [&] { might = true; }, open});
        return might;
    }
    if (node.op != Op::conjunction && node.op != Op::disjunction) return true;
    const bool needs_all = (node.op == Op::conjunction) == wanted;
    for (int i = 0; i < node.count; ++i) {
        if (might_be(children[i], wanted, frame, open, just_bound) != needs_all) return !needs_all;
    }
    return needs_all;
}

}  // namespace precept::detail
