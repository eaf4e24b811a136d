#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace precept::detail::planning {

/// An exact fraction of any size, or no value. A division by zero has no value, and arithmetic passes that on.
///
/// Nearly all numbers of a task are small, and those need no allocation. Boost's `cpp_int` holds the others.
class Rational {
public:
    Rational(std::int64_t whole = 0) : numerator_(whole) {}

    static Rational none() { return {0, 0}; }

    /// From digits with an optional sign and point, such as `-0.25`.
    static Rational of_decimal(std::string_view digits);

    bool has_value() const { return denominator_ != 0 || large_; }
    int sign() const { return (numerator_ > 0) - (numerator_ < 0); }

    /// Whether it is past what a task may store, which bounds the cost of arithmetic.
    bool is_too_long() const;
    static constexpr int most_digits = 1000;

    /// About how many more steps of work its arithmetic takes than a small number's.
    int burden() const { return large_ ? burden_of_large() : 0; }

    /// If it is a whole number that fits.
    std::optional<std::int64_t> whole() const { return denominator_ == 1 ? std::optional(numerator_) : std::nullopt; }

    /// The nearest double, or NaN.
    double real() const { return denominator_ == 1 ? static_cast<double>(numerator_) : real_of_fraction(); }

    Rational floor() const;
    Rational denominator() const;
    std::uint64_t hash() const;

    /// As a decimal if that is exact, and otherwise as a division, such as `(/ 1 3)`.
    std::string text() const;

    friend Rational operator+(const Rational& a, const Rational& b) {
        std::int64_t sum = 0;
        if (are_whole(a, b) && !__builtin_add_overflow(a.numerator_, b.numerator_, &sum)) return sum;
        return add(a, b);
    }

    friend Rational operator*(const Rational& a, const Rational& b) {
        std::int64_t product = 0;
        if (are_whole(a, b) && !__builtin_mul_overflow(a.numerator_, b.numerator_, &product)) return product;
        return multiply(a, b);
    }

    friend Rational operator-(const Rational& a) { return a * -1; }
    friend Rational operator-(const Rational& a, const Rational& b) { return a + -b; }
    friend Rational operator/(const Rational& a, const Rational& b) { return a * b.inverse(); }

    /// Having no value equals itself, and is neither less nor more than anything.
    friend bool operator==(const Rational& a, const Rational& b) {
        return a.numerator_ == b.numerator_ && a.denominator_ == b.denominator_ && (!a.large_ || (a <=> b) == 0);
    }

    friend std::partial_ordering operator<=>(const Rational& a, const Rational& b) {
        if (are_whole(a, b)) return a.numerator_ <=> b.numerator_;
        return a.has_value() && b.has_value() ? (a - b).sign() <=> 0 : std::partial_ordering::unordered;
    }

private:
    struct Large;

    Rational(std::int64_t numerator, std::int64_t denominator) : numerator_(numerator), denominator_(denominator) {}

    static bool are_whole(const Rational& a, const Rational& b) { return a.denominator_ == 1 && b.denominator_ == 1; }
    static Rational add(const Rational& a, const Rational& b);
    static Rational multiply(const Rational& a, const Rational& b);
    static Rational reduced(std::int64_t numerator, std::int64_t denominator);
    static Rational reduced(Large fraction);
    Large widened() const;
    Rational inverse() const;
    double real_of_fraction() const;
    int burden_of_large() const;

    // In lowest terms. A large one keeps only its sign here, over a denominator of 0.
    std::int64_t numerator_ = 0;
    std::int64_t denominator_ = 1;
    std::shared_ptr<const Large> large_;
};

}  // namespace precept::detail::planning
