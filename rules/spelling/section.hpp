#pragma once

#include <precept/rules/spelling/mistakes.hpp>
#include <precept/rules/spelling/name.hpp>
#include <precept/rules/spelling/phrase.hpp>

namespace precept::detail::spell {

/// One top-level form of a game. `place` names it in messages, and it declares the members of `D`.
template <Name place, class D, class Form>
struct Section {
    using Place = mistake::In<place>;
    using Declares = D;
    using Needs = typename Form::Needs;

    Form form;

    constexpr const Section& section() const { return *this; }
};

template <Name place, class... Declared, class Form>
constexpr Section<place, Union<Set<Declared>...>, Form> section(const Form& form) {
    return {form};
}

}  // namespace precept::detail::spell
