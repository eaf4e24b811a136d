#include <precept/engine/planner/store/interned.hpp>
#include <precept/engine/planner/store/rational.hpp>

#include <boost/multiprecision/cpp_int.hpp>

#include <cmath>
#include <limits>
#include <numeric>

namespace precept::detail::planning {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

struct Rational::Large {
    Integer numerator;
    Integer denominator;
};

namespace {

int bits_in(const Integer& integer) { return integer == 0 ? 0 : static_cast<int>(msb(abs(integer))) + 1; }

bool fits_a_word(const Integer& integer) {
    return integer >= std::numeric_limits<std::int64_t>::min() && integer <= std::numeric_limits<std::int64_t>::max();
}

}  // namespace

Rational Rational::of_decimal(std::string_view digits) {
    Large fraction = {0, 1};
    bool is_past_point = false;
    for (const char digit : digits) {
        is_past_point = is_past_point || digit == '.';
        if (digit == '.' || digit == '-') continue;
        fraction.numerator = fraction.numerator * 10 + (digit - '0');
        if (is_past_point) fraction.denominator *= 10;
    }
    if (digits.starts_with('-')) fraction.numerator = -fraction.numerator;
    return reduced(std::move(fraction));
}

Rational Rational::reduced(std::int64_t numerator, std::int64_t denominator) {
    const std::int64_t common = std::gcd(numerator % denominator, denominator);
    return {numerator / common, denominator / common};
}

Rational Rational::reduced(Large fraction) {
    const Integer common = gcd(abs(fraction.numerator), abs(fraction.denominator)) * fraction.denominator.sign();
    fraction.numerator /= common;
    fraction.denominator /= common;
    if (fits_a_word(fraction.numerator) && fits_a_word(fraction.denominator))
        return {static_cast<std::int64_t>(fraction.numerator), static_cast<std::int64_t>(fraction.denominator)};
    Rational result(fraction.numerator.sign(), 0);
    result.large_ = std::make_shared<const Large>(std::move(fraction));
    return result;
}

Rational::Large Rational::widened() const { return large_ ? *large_ : Large{numerator_, denominator_}; }

Rational Rational::add(const Rational& a, const Rational& b) {
    if (!a.has_value() || !b.has_value()) return none();
    std::int64_t left = 0;
    std::int64_t right = 0;
    std::int64_t sum = 0;
    std::int64_t denominator = 0;
    if (!a.large_ && !b.large_ && !__builtin_mul_overflow(a.numerator_, b.denominator_, &left) &&
        !__builtin_mul_overflow(b.numerator_, a.denominator_, &right) && !__builtin_add_overflow(left, right, &sum) &&
        !__builtin_mul_overflow(a.denominator_, b.denominator_, &denominator))
        return reduced(sum, denominator);
    const Large x = a.widened();
    const Large y = b.widened();
    return reduced({x.numerator * y.denominator + y.numerator * x.denominator, x.denominator * y.denominator});
}

Rational Rational::multiply(const Rational& a, const Rational& b) {
    if (!a.has_value() || !b.has_value()) return none();
    std::int64_t numerator = 0;
    std::int64_t denominator = 0;
    if (!a.large_ && !b.large_ && !__builtin_mul_overflow(a.numerator_, b.numerator_, &numerator) &&
        !__builtin_mul_overflow(a.denominator_, b.denominator_, &denominator))
        return reduced(numerator, denominator);
    const Large x = a.widened();
    const Large y = b.widened();
    return reduced({x.numerator * y.numerator, x.denominator * y.denominator});
}

Rational Rational::inverse() const {
    if (sign() == 0) return none();
    if (!large_ && numerator_ != std::numeric_limits<std::int64_t>::min())
        return {denominator_ * sign(), numerator_ * sign()};
    const Large fraction = widened();
    return reduced({fraction.denominator, fraction.numerator});
}

bool Rational::is_too_long() const {
    constexpr int most_bits = most_digits * 10 / 3;
    return large_ && std::max(bits_in(large_->numerator), bits_in(large_->denominator)) > most_bits;
}

int Rational::burden_of_large() const {
    const int words = std::min(1000, (bits_in(large_->numerator) + bits_in(large_->denominator)) / 64);
    return 1000 + 50 * words * words;
}

double Rational::real_of_fraction() const {
    if (!has_value()) return std::numeric_limits<double>::quiet_NaN();
    if (!large_) return static_cast<double>(numerator_) / static_cast<double>(denominator_);
    // Either part alone may be beyond a double, so divide first, to a quotient of about 64 bits.
    const int shift = 64 + bits_in(large_->denominator) - bits_in(large_->numerator);
    const Integer quotient =
        (abs(large_->numerator) << std::max(shift, 0)) / (large_->denominator << std::max(-shift, 0));
    return sign() * std::ldexp(static_cast<double>(quotient), -shift);
}

Rational Rational::floor() const {
    if (denominator_ == 1 || !has_value()) return *this;
    const auto [top, bottom] = widened();
    return reduced({(top < 0 ? top - bottom + 1 : top) / bottom, 1});
}

Rational Rational::denominator() const { return large_ ? reduced({large_->denominator, 1}) : denominator_; }

std::uint64_t Rational::hash() const {
    if (!large_) return mix(mix(0, numerator_), denominator_);
    constexpr std::int64_t prime = (std::int64_t{1} << 61) - 1;
    return mix(mix(1, static_cast<std::int64_t>(large_->numerator % prime)),
               static_cast<std::int64_t>(large_->denominator % prime));
}

std::string Rational::text() const {
    if (!has_value()) return "?";
    const auto [top, bottom] = widened();
    const int most_places = bits_in(bottom);
    Integer scaled = abs(top);
    for (int places = 0; places < most_places; ++places, scaled *= 10) {
        if (scaled % bottom != 0) continue;
        std::string digits = (scaled / bottom).str();
        digits.insert(0, std::max(0, places + 1 - count_of(digits)), '0');
        if (places > 0) digits.insert(digits.size() - places, 1, '.');
        return (top < 0 ? "-" : "") + digits;
    }
    return "(/ " + top.str() + " " + bottom.str() + ")";
}

}  // namespace precept::detail::planning
