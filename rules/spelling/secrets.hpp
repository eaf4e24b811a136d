#pragma once

#include <precept/rules/spelling/conditions.hpp>
#include <precept/rules/spelling/section.hpp>

namespace precept::detail::spell {

/// `:seen-by (?viewer CONDITION)`.
template <Name name, class... Conditions>
constexpr auto seen_by_clause(const spelling::Var<name, spelling::Player>& viewer, const Conditions&... conditions) {
    using Needs = Without<NeedsOf<Conditions...>, spelling::Var<name, spelling::Player>>;
    return words(":seen-by", list<Fragment, Needs>("", viewer, conjunction<Fragment>(conditions...)));
}

template <class Pattern, class... Variables>
struct Secret {
    Pattern pattern;

    /// A player sees it where these hold. Without them nobody does.
    template <Name name, Condition... Conditions>
    constexpr auto seen_by(const spelling::Var<name, spelling::Player>& viewer, const Conditions&... conditions) const {
        return with(seen_by_clause(viewer, conditions...));
    }

    constexpr auto section() const { return with(); }

private:
    template <class... Clauses>
    constexpr auto with(const Clauses&... clauses) const {
        using Needs = Without<NeedsOf<Pattern, Clauses...>, Variables...>;
        return spell::section<"secret">(list<Fragment, Needs>(":secret", pattern, clauses...));
    }
};

}  // namespace precept::detail::spell

namespace precept::spelling {

/// Hides a fact or a function from the players: `secret(card, p).seen_by(v, v == p)`.
template <class Relation, detail::spell::Variable... Variables>
constexpr auto secret(const Relation& relation, const Variables&... arguments) {
    return detail::spell::Secret<decltype(relation(arguments...)), Variables...>{relation(arguments...)};
}

}  // namespace precept::spelling
