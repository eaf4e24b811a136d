#include <precept/engine/compiler/bitboard/touches.hpp>

#include <precept/engine/compiler/bitboard/planes.hpp>

namespace precept::detail::bitboard {
namespace {

struct TouchFinder {
    const Rules& rules;
    const Constants constants;
    int plane_words;
    std::vector<Touch> touches = {};

    void find(const Node& effect, Scope scope) {
        const std::span<const Node> parts = children(rules, effect);
        switch (EffectOp(effect.op)) {
            case EffectOp::effects:
                for (const Node& part : parts) find(part, scope);
                return;
            case EffectOp::when:
                if (constants.may_hold({rules.nodes.data, parts[0]}, scope)) find(parts[1], scope);
                return;
            case EffectOp::for_each:
                // The variables take every value, so whatever was known of their slots is forgotten.
                for (const Node& variable : parts.first(effect.value)) scope.variables[variable.value] = {};
                return find(parts.back(), scope);
            case EffectOp::add_fact:
            case EffectOp::delete_fact:
            case EffectOp::assign:
            case EffectOp::increase:
                return record(effect, scope);
            case EffectOp::turn:
            case EffectOp::then:
            case EffectOp::progress:
                return;  // none changes a fact or a number
        }
        misplaced(effect.op);
    }

    void record(const Node& effect, const Scope& scope) {
        const Relation& relation = rules.relations[effect.value];
        // Numbers and facts without a cell are packed into shared words, so the whole relation counts as touched.
        // Changing a number may both set and clear bits.
        if (relation.kind == Relation::Kind::function || relation.plane_argument < 0) {
            const auto first = static_cast<int>(relation.address / 64);
            const int count = static_cast<int>((relation.address + relation.bits + 63) / 64) - first;
            if (effect.op != Op::delete_fact) touches.push_back({first, count, true});
            if (effect.op != Op::add_fact) touches.push_back({first, count, false});
            return;
        }
        std::optional<Offset> offset;
        const Node& cell = rules.nodes[effect.first + relation.plane_argument];
        if (cell.op == Op::variable && scope.anchored(cell.free) != 0) offset = scope.variables[cell.value].offset;
        for (const int plane : planes_named(rules, constants, effect, scope))
            touches.push_back({plane, plane_words, effect.op == Op::add_fact, offset});
    }
};

}  // namespace

std::vector<Touch> touches_of(const Rules& rules, const Grid& grid, Value mover, const Node& effect,
                              const Scope& scope) {
    TouchFinder finder{rules, {rules, grid, mover}, grid.words()};
    finder.find(effect, scope);
    return finder.touches;
}

}  // namespace precept::detail::bitboard
