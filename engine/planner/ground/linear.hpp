#pragma once

#include <precept/engine/planner/store/rational.hpp>

#include <vector>

namespace precept::detail::planning {

/// A constant plus multiples of a ground task's quantities.
///
/// A factor may be 0, as in `(- (x) (x))`. That summand stays, since the sum has no value unless each quantity has one.
struct Linear {
    struct Summand {
        int quantity = 0;
        Rational factor = 1;
        bool operator==(const Summand&) const = default;
    };

    Rational constant = 0;
    std::vector<Summand> summands = {};  // by quantity, without repeats

    static Linear of(int quantity) { return {0, {{quantity}}}; }

    bool is_constant() const { return summands.empty(); }
    Rational factor_of(int quantity) const;

    Linear& add(const Linear& more, const Rational& times = 1);
    Linear scaled(const Rational& factor) const { return Linear().add(*this, factor); }
    Linear without_zeros() const;

    /// `values` are by quantity.
    Rational value(const std::vector<Rational>& values) const;

    bool operator==(const Linear&) const = default;
};

inline Linear operator+(Linear a, const Linear& b) { return a.add(b); }
inline Linear operator-(Linear a, const Linear& b) { return a.add(b, -1); }

}  // namespace precept::detail::planning
