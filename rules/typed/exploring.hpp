#pragma once

#include <precept/rules/masks/grounding.hpp>
#include <precept/rules/masks/listing.hpp>
#include <precept/rules/notation/notation.hpp>
#include <precept/rules/typed/position.hpp>
#include <precept/rules/typed/slices.hpp>

#include <type_traits>
#include <utility>

// The compiler's breadth-first search, which trees, proofs and plans share.
namespace precept::detail::typed {

template <class Asked, int mover>
inline constexpr masks::Grounded program(Asked::rules, mover, Asked::query);

template <class Asked, class = std::make_integer_sequence<int, Asked::rules.players>>
struct Programs;

template <class Asked, int... mover>
struct Programs<Asked, std::integer_sequence<int, mover...>> {
    static constexpr const masks::Program* each[] = {&program<Asked, mover>...};
};

template <class Asked, auto facts, masks::Sought sought>
struct Exploring {
    using State = masks::Listing;

    static constexpr masks::GroundRules game = {Asked::rules, Programs<Asked>::each, Asked::query};

    static constexpr State first() { return {Asked::rules, facts.words}; }
    static constexpr void advance(State& listing) { listing.advance(game, sought); }
};

constexpr Text record_to_last(const Rules& rules, const masks::Listing& listing) {
    return masks::record_to(rules, listing, listing.last, plain::Notation(rules).separator());
}

/// Says where a listing stopped, as in `after a1 b2`.
constexpr Text place_of_last(const Rules& rules, const masks::Listing& listing) {
    Text text;
    if (listing.last == 0) return text << "at the start";
    return text << "after " << view(record_to_last(rules, listing));
}

/// Why a listing has no answer, or nothing if it has one.
constexpr Text trouble_of(const masks::GroundRules& game, const masks::Listing& listing, bool counts_moves) {
    using State = masks::Listing::State;
    Text text;
    switch (listing.state) {
        case State::complete:
        case State::found:
            return text;
        case State::fault: {
            masks::Expander expander(game, counts_moves);
            expander.expand(listing.position(listing.last));
            return text << view(place_of_last(game.rules, listing)) << ", " << view(expander.fault);
        }
        case State::too_many_positions:
            text << "there are more than " << listing.size << " positions";
            break;
        case State::too_many_moves:
            text << "there are more than " << masks::Listing::most_moves << " moves";
            break;
        case State::working:
        case State::too_costly:
            text << "the rules are too costly to list beyond " << listing.size << " positions";
            break;
    }
    return text << "; ask the library or the program at run time";
}

/// g++ frees no memory until an expression ends, so this many slices can take it three gigabytes.
inline constexpr int most_slices = 120;

/// The listing from a position, as far as what is sought. If it has no answer, the build stops.
template <class Asked, auto facts, masks::Sought sought, int most = most_slices>
struct Explored {
    using Job = Exploring<Asked, facts, sought>;

    static constexpr const masks::Listing& listing = Run<Job, most>::state;
    static constexpr bool is_found = listing.state == masks::Listing::State::found;
    static constexpr Message trouble{trouble_of(Job::game, listing, sought == masks::Sought::nothing)};
};

/// A class that can be derived from only if a listing has an answer.
template <class Explored>
struct Answering
    : Unless<std::conditional_t<Explored::listing.state == masks::Listing::State::fault, As<BadRules>, As<TooLarge>>,
             Explored::trouble> {};

}  // namespace precept::detail::typed
