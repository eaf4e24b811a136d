#pragma once

#include <precept/rules/plain/evaluator.hpp>
#include <precept/rules/typed/errors.hpp>

#include <string_view>

namespace precept::detail::typed {

/// The checker takes a condition, so a term is put to it as an equation with itself.
template <Literal term>
inline constexpr Buffer<2 * sizeof term.letters + 4> equation_of{[] {
    Text text;
    return text << "(= " << term.text() << ' ' << term.text() << ')';
}()};

/// What a term comes to in a position.
struct Valuation {
    Value value = 0;
    bool is_number = true;
    Buffer<256> name = {};
    Message mistake = {};

    constexpr Valuation(const Rules& rules, int equation, const Message& refused, const Word* position,
                        std::string_view term)
        : mistake(refused) {
        if (refused.size > 0) return;
        const Node& node = rules.nodes[rules.nodes[equation].first];
        plain::Frame frame;
        value = plain::Evaluator(rules, position, plain::turn_of(position)).value(node, frame);
        is_number = rules.types[node.type].sort == Sort::number;
        name = Buffer<256>(plain::value_name(rules, node.type, value));
        if (Text text; value == no_value) mistake = Message(text << term << " has no value");
    }
};

template <class Setup, auto facts, Literal term>
struct Valued {
    using Asked = typename Setup::template Asked<trimmed<equation_of<term>>>;

    static constexpr Valuation valuation{Asked::rules, Asked::query, Asked::mistake, facts.words, term.text()};
    static constexpr Message mistake = valuation.mistake;
    static constexpr Buffer<256> name = valuation.name;
};

template <class Setup, auto facts, Literal term, class Found = Valued<Setup, facts, term>>
struct Evaluated : Unless<As<BadQuestion>, Found::mistake> {
    static constexpr auto value = [] {
        if constexpr (Found::valuation.is_number)
            return Found::valuation.value;
        else
            return trimmed<Found::name>.text();
    }();
};

}  // namespace precept::detail::typed
