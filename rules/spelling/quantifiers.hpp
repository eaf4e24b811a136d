#pragma once

#include <precept/rules/spelling/conditions.hpp>

#include <cstddef>

// Each takes its variables, and then in a second pair of brackets what it says of them: `exists(c)(is_empty(c))`.
namespace precept::detail::spell {

template <class Sort, class... Variables, std::size_t length, class... Body>
constexpr auto bind(const char (&keyword)[length], const Body&... body) {
    constexpr auto variables = list("", typed_list<Variables...>);
    using Needs = Union<typename decltype(variables)::Needs, Without<NeedsOf<Body...>, Variables...>>;
    return list<Sort, Needs>(keyword, variables, body...);
}

template <class... Variables>
struct Exists {
    template <Condition... Conditions>
    constexpr auto operator()(const Conditions&... conditions) const {
        return bind<sorts::Condition, Variables...>("exists", conjunction<sorts::Condition>(conditions...));
    }

    template <class... Items>
    Slip<sorts::Condition, Items...> operator()(const Items&...) const;
};

template <class... Variables>
struct Forall {
    template <class... Items>
        requires Conjoinable<Items...>
    constexpr auto operator()(const Items&... items) const {
        return bind<Together<Items...>, Variables...>("forall", conjunction<Fragment>(items...));
    }

    template <class... Items>
    Unfinished<Items...> operator()(const Items&...) const;
};

template <class... Variables>
struct Count {
    template <Condition... Conditions>
    constexpr auto operator()(const Conditions&... conditions) const {
        return bind<spelling::Number, Variables...>("count", conjunction<sorts::Condition>(conditions...));
    }

    template <class... Items>
    Slip<sorts::Condition, Items...> operator()(const Items&...) const;
};

template <class... Variables>
struct Sum {
    template <Condition C, Numeric Amount>
    constexpr auto operator()(const C& condition, const Amount& amount) const {
        return bind<spelling::Number, Variables...>("sum", condition, amount);
    }
};

template <class Contender>
struct Highest {
    template <Numeric Score>
    constexpr auto operator()(const Score& score) const {
        return bind<sorts::Result, Contender>("highest", score);
    }
};

template <class Payee>
struct Pays {
    template <Numeric Amount>
    constexpr auto operator()(const Amount& amount) const {
        return bind<sorts::Result, Payee>("pays", amount);
    }
};

}  // namespace precept::detail::spell

namespace precept::spelling {

/// `exists(variables...)(conditions...)`: some binding meets all the conditions.
template <detail::spell::Variable... Variables>
constexpr detail::spell::Exists<Variables...> exists(const Variables&...) {
    return {};
}

/// `forall(variables...)(conditions...)`: every binding meets them. With effects, does them for every binding.
template <detail::spell::Variable... Variables>
constexpr detail::spell::Forall<Variables...> forall(const Variables&...) {
    return {};
}

/// `count(variables...)(conditions...)`: how many bindings meet all the conditions.
template <detail::spell::Variable... Variables>
constexpr detail::spell::Count<Variables...> count(const Variables&...) {
    return {};
}

/// `sum(variables...)(condition, amount)`: the total over the bindings that meet the condition.
template <detail::spell::Variable... Variables>
constexpr detail::spell::Sum<Variables...> sum(const Variables&...) {
    return {};
}

/// `highest(player)(score)`: the result in which the highest score wins, and a tie is a draw.
template <detail::spell::Name name>
constexpr detail::spell::Highest<Var<name, Player>> highest(const Var<name, Player>&) {
    return {};
}

/// `pays(player)(amount)`: the result that gives each player a payoff.
template <detail::spell::Name name>
constexpr detail::spell::Pays<Var<name, Player>> pays(const Var<name, Player>&) {
    return {};
}

}  // namespace precept::spelling
