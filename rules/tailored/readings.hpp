#pragma once

#include <precept/rules/notation/openings.hpp>
#include <precept/rules/notation/patterns.hpp>

#include <string_view>

namespace precept::detail::tailored {

/// One way in which a text fits an action's notation: plain::Clues, in a form that a constant can hold.
struct Reading {
    static constexpr int most_parameters = 8;
    static constexpr int most_claims = 4;

    int action = 0;
    plain::Slots bound = 0;
    Value arguments[most_parameters] = {};
    plain::Claim claims[most_claims] = {};
    int claim_count = 0;

    /// Whether this means every move that `other` does, because it says no more.
    constexpr bool covers(const Reading& other) const {
        if (action != other.action || bound != other.bound) return false;
        for (int slot = 0; bound >> slot != 0; ++slot)
            if (arguments[slot] != other.arguments[slot]) return false;
        for (int i = 0; i < claim_count; ++i) {
            int same = 0;
            while (same < other.claim_count && other.claims[same] != claims[i]) ++same;
            if (same == other.claim_count) return false;
        }
        return true;
    }
};

/// All the ways in which a text can be read, whatever the position. There are none if they do not fit here.
struct Readings {
    static constexpr int room = 8;

    Reading items[room] = {};
    int size = 0;
    bool has_overflowed = false;

    constexpr void add(int action, const plain::Clues& clues) {
        if (has_overflowed || size == room || clues.bound >> Reading::most_parameters != 0 ||
            clues.claims.size > Reading::most_claims) {
            has_overflowed = true;
            size = 0;
            return;
        }
        Reading reading = {action, clues.bound};
        for (int slot = 0; clues.bound >> slot != 0; ++slot)
            if ((clues.bound >> slot & 1) != 0) reading.arguments[slot] = clues.frame[slot];
        for (; reading.claim_count < clues.claims.size; ++reading.claim_count)
            reading.claims[reading.claim_count] = clues.claims.data[reading.claim_count];
        for (int i = 0; i < size; ++i) {
            if (items[i].covers(reading)) return;
            if (reading.covers(items[i])) items[i--] = items[--size];
        }
        items[size++] = reading;
    }
};

/// The readings of a text just as it stands.
constexpr Readings readings_of(const Rules& rules, std::string_view text) {
    Readings readings;
    plain::Evaluator evaluator(rules, nullptr, 0);
    const plain::MoveText source = {text.data(), static_cast<int>(text.size())};
    const plain::Characters openings = plain::openings_for(source.letters, source.size);
    plain::Frame frame;
    plain::Clues clues = {frame};
    for (int action = 0; action < rules.actions.size; ++action) {
        if ((rules.actions.data[action].openings & openings) == 0) continue;
        plain::each_match(evaluator, rules.actions.data[action], source, 0, clues, [&](int end) {
            if (end == source.size) readings.add(action, clues);
        });
    }
    return readings;
}

}  // namespace precept::detail::tailored
