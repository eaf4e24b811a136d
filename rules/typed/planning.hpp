#pragma once

#include <precept/rules/model/hash_index.hpp>
#include <precept/rules/typed/play.hpp>

#include <cstdint>
#include <optional>
#include <type_traits>

namespace precept::detail::typed {

/// A position that the search has reached, and how.
struct Reached {
    Table<Word> position = {};
    int parent = -1;
    Binding move = {};
};

constexpr Text record_of(const Rules& rules, const Table<Reached>& reached, int last) {
    Table<int> path;
    for (int at = last; at > 0; at = reached[at].parent) path.push(at);
    const char separator = plain::Notation(rules).separator();
    Text record;
    while (path.size > 0) {
        const Reached& next = reached[path[--path.size]];
        record << view(plain::name_of(rules, reached[next.parent].position.data, next.move));
        if (path.size > 0) record << separator;
    }
    return record;
}

/// A shortest record that takes a lone player from `start` to a win, by breadth-first search.
template <int words>
constexpr std::optional<Text> shortest_record(const Rules& rules, const Word* start) {
    Table<Reached> reached;
    HashIndex<> index;
    const auto reach = [&](const Table<Word>& position, int parent, const Binding& move) {
        index.find_or_add(
            static_cast<std::uint32_t>(Facts<words>(position.data).hash()),
            [&](int other) { return reached[other].position == position; },
            [&] { return reached.push({position, parent, move}); });
    };
    reach({start, words}, -1, {});
    for (int next = 0; next < reached.size; ++next) {
        const Facts<words> facts(reached[next].position.data);
        if (plain::outcome(rules, facts.words).status == Status::won) return record_of(rules, reached, next);
        plain::each_legal_move(rules, facts.words, [&](const Binding& move, const plain::Line& line) {
            reach(line.position, next, move);
            return false;
        });
    }
    return std::nullopt;
}

struct Plan : Buffer<8192> {
    bool exists = false;

    constexpr explicit Plan(const std::optional<Text>& record) : Buffer(record.value_or(Text())), exists(record) {
        if (record && record->size > size) plain::rules_error("the plan is too long to write down");
    }
};

template <class Setup, auto facts>
inline constexpr Plan plan{shortest_record<Setup::rules.position_words>(Setup::rules, facts.words)};

/// The plan for a position that is at its goal already. Unlike an empty record, it can be played.
struct NoMoves : ToPlay<""> {};

template <TypedPosition Before>
constexpr Before operator|(Before, NoMoves) {
    return {};
}

template <class P, bool = plan<typename P::Setup, P::facts>.exists>
struct Planned {
    static constexpr auto record = trimmed<plan<typename P::Setup, P::facts>>;
    using type = std::conditional_t<record.text().empty(), NoMoves, ToPlay<record>>;
};

template <class P>
struct Planned<P, false> {
    using type = NoPlan<"no moves lead to the goal">;
};

template <class P>
concept OnePlayer = TypedPosition<P> && std::remove_cvref_t<P>::rules.players == 1 &&
                    !std::remove_cvref_t<P>::rules.has_chance && !std::remove_cvref_t<P>::rules.has_secrets;

}  // namespace precept::detail::typed

namespace precept {

/// The game has one player, who can still reach its goal.
template <class P>
concept Solvable = detail::typed::OnePlayer<P> &&
                   detail::typed::plan<typename std::remove_cvref_t<P>::Setup, std::remove_cvref_t<P>::facts>.exists;

/// A shortest way to the goal, found by the compiler. Its `text` lists the moves, and `position | plan` plays them.
template <detail::typed::OnePlayer P>
constexpr auto shortest_plan(P) {
    // The result's type is deduced, so that a NoPlan stops the build under `decltype` too.
    return typename detail::typed::Planned<P>::type{};
}

}  // namespace precept
