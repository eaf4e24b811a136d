#pragma once

#include <precept/rules/spelling/effects.hpp>
#include <precept/rules/spelling/notation.hpp>
#include <precept/rules/spelling/secrets.hpp>

#include <boost/hana/basic_tuple.hpp>

#include <string_view>

namespace precept::detail::spell {

namespace hana = boost::hana;

/// What `hana::unpack` calls for a basic_tuple, but only after checks that are slow to compile.
using Unpack = hana::unpack_impl<hana::basic_tuple_tag>;

template <class... Items, class... More>
constexpr hana::basic_tuple<Items..., More...> extended(const hana::basic_tuple<Items...>& items, const More&... more) {
    using Whole = hana::basic_tuple<Items..., More...>;
    if constexpr (sizeof...(Items) == 0)
        return Whole(more...);
    else
        return Unpack::apply(items, [&](const Items&... first) { return Whole(first..., more...); });
}

/// The items of a list as one run of words.
template <class... Items>
constexpr auto spread(const hana::basic_tuple<Items...>& items) {
    return Unpack::apply(items, [](const Items&... each) { return words("", each...); });
}

template <class List>
inline constexpr int length_of = 0;

template <class... Items>
inline constexpr int length_of<hana::basic_tuple<Items...>> = sizeof...(Items);

/// `keyword (and runs...)` for runs of `count` items in all. One needs no `and`, and none give nothing.
template <int count, std::size_t length, class... Runs>
constexpr auto keyed(const char (&keyword)[length], const Runs&... runs) {
    if constexpr (count == 0) {
        return words("");
    } else if constexpr (count == 1) {
        return words(keyword, runs...);
    } else {
        return words(keyword, list("and", runs...));
    }
}

/// What a move declares, for `can` and `then` to be checked against.
template <Name name, class... Types>
struct Signature {};

enum class MoveKind : unsigned char { action, step, chance };

/// A move's rule, built clause by clause. Each clause may be given more than once, and adds to what was there.
template <Name title, MoveKind kind, class Parameters, class Preconditions = hana::basic_tuple<>,
          class Deleted = hana::basic_tuple<>, class Added = hana::basic_tuple<>, class Effects = hana::basic_tuple<>,
          class Keywords = Phrase<Fragment, Set<>, 0>>
struct MoveRule {
    static constexpr std::string_view name = title.text();

    Parameters parameters = {};
    Preconditions preconditions = {};
    Deleted deleted = {};
    Added added = {};
    Effects effects = {};
    Keywords keywords = {};  // all the others, each with its value

    /// The move is possible only if all of these hold. A refusal names the first that does not.
    template <Condition... Conditions>
    constexpr auto when(const Conditions&... conditions) const {
        return with(extended(preconditions, conditions...), deleted, added, effects, keywords);
    }

    template <Is<sorts::Fact>... Facts>
    constexpr auto deletes(const Facts&... facts) const {
        return with(preconditions, extended(deleted, facts...), added, effects, keywords);
    }

    /// A fact that is both deleted and added holds afterwards.
    template <Is<sorts::Fact>... Facts>
    constexpr auto adds(const Facts&... facts) const {
        return with(preconditions, deleted, extended(added, facts...), effects, keywords);
    }

    /// Any other effects: conditional, quantified, on numbers or on the turn.
    template <Effect... More>
    constexpr auto does(const More&... more) const {
        return with(preconditions, deleted, added, extended(effects, more...), keywords);
    }

    /// Effects that are made next, and so read the position that the earlier ones leave.
    template <Effect... More>
    constexpr auto after(const More&... more) const {
        return with_keyword(words(":after", conjunction<Fragment>(more...)));
    }

    /// The move is legal only if these hold after it, with the next player as `mover`.
    template <Condition... Conditions>
    constexpr auto leaves(const Conditions&... conditions) const {
        return with_keyword(words(":leaves", conjunction<Fragment>(conditions...)));
    }

    /// Chains of steps from one binding to one position are one move.
    constexpr auto merges_routes() const { return with_keyword(words(":routes merged")); }

    /// For a chance outcome: how likely it is beside the others. The default is 1.
    template <Numeric Weight>
    constexpr auto weight(const Weight& amount) const {
        return with_keyword(words(":weight", amount));
    }

    /// Makes the move secret. The other players are shown these parts in its place.
    template <Part... Parts>
    constexpr auto seen_as(const Parts&... parts) const {
        return with_keyword(words(":seen-as", list("", parts...)));
    }

    /// Makes the move secret from each other player for whom these do not hold.
    template <Name viewer_name, Condition... Conditions>
    constexpr auto seen_by(const spelling::Var<viewer_name, spelling::Player>& viewer,
                           const Conditions&... conditions) const {
        return with_keyword(seen_by_clause(viewer, conditions...));
    }

    /// For a step: what to tell a player who must take it.
    template <Part... Parts>
    constexpr auto prompt(const Parts&... parts) const {
        return with_keyword(words(":prompt", list("", parts...)));
    }

    /// How the move is printed and read.
    template <Part... Parts>
    constexpr auto notation(const Parts&... parts) const {
        return with_keyword(words(":notation", list("", parts...)));
    }

    /// Another way in which it is read.
    template <Part... Parts>
    constexpr auto reads(const Parts&... parts) const {
        return with_keyword(words(":reads", list("", parts...)));
    }

    /// How players write it. Each `maybe` is written only if the move would be ambiguous without it.
    template <Part... Parts>
    constexpr auto writes(const Parts&... parts) const {
        return with_keyword(words(":writes", list("", parts...)));
    }

    // The same with something that does not belong there.
    template <class... Items>
    Slip<sorts::Condition, Items...> when(const Items&...) const;
    template <class... Items>
    Slip<sorts::Fact, Items...> deletes(const Items&...) const;
    template <class... Items>
    Slip<sorts::Fact, Items...> adds(const Items&...) const;
    template <class... Items>
    Slip<sorts::Effect, Items...> does(const Items&...) const;
    template <class... Items>
    Slip<sorts::Effect, Items...> after(const Items&...) const;
    template <class... Items>
    Slip<sorts::Condition, Items...> leaves(const Items&...) const;

    constexpr auto section() const {
        constexpr int changes = length_of<Deleted> + length_of<Added> + length_of<Effects>;
        const auto deletions = Unpack::apply(deleted, [](const auto&... facts) { return words("", !facts...); });
        return lower(parameters, keywords, keyed<length_of<Preconditions>>(":precondition", spread(preconditions)),
                     keyed<changes>(":effect", deletions, spread(added), spread(effects)));
    }

private:
    template <class Keyword>
    constexpr auto with_keyword(const Keyword& keyword) const {
        return with(preconditions, deleted, added, effects, words("", keywords, keyword));
    }

    template <class... Lists>
    constexpr MoveRule<title, kind, Parameters, Lists...> with(const Lists&... lists) const {
        return {parameters, lists...};
    }

    template <class... Variables, class... Clauses>
    static constexpr auto lower(const hana::basic_tuple<Variables...>&, const Clauses&... clauses) {
        constexpr auto head = [] {
            if constexpr (sizeof...(Variables) == 0) {
                return plain_word<title>;
            } else {
                return words(title.letters, words(":parameters", list("", typed_list<Variables...>)));
            }
        }();
        using Needs = Union<typename decltype(head)::Needs, Without<NeedsOf<Clauses...>, Variables...>>;
        using Declared = Signature<title, SortOf<Variables>...>;
        if constexpr (kind == MoveKind::chance) {
            return spell::section<title, Declared>(list<Fragment, Needs>(":chance", head, clauses...));
        } else if constexpr (kind == MoveKind::step) {
            return spell::section<title, Declared>(list<Fragment, Needs>(":step", head, clauses...));
        } else {
            return spell::section<title, Declared>(list<Fragment, Needs>(":action", head, clauses...));
        }
    }
};

}  // namespace precept::detail::spell

namespace precept::spelling {

/// Starts a move's rule: `move<"hop">(from, to).when(...).deletes(...).adds(...)`.
template <detail::spell::Name name, detail::spell::Variable... Parameters>
constexpr detail::spell::MoveRule<name, detail::spell::MoveKind::action, boost::hana::basic_tuple<Parameters...>> move(
    const Parameters&...) {
    return {};
}

/// The same for a later part of a move, which only the effect `then` starts.
template <detail::spell::Name name, detail::spell::Variable... Parameters>
constexpr detail::spell::MoveRule<name, detail::spell::MoveKind::step, boost::hana::basic_tuple<Parameters...>>
move_step(const Parameters&...) {
    return {};
}

/// The same for what chance may do: `chance_outcome<"die">(pips).when(rolling).does(...)`.
template <detail::spell::Name name, detail::spell::Variable... Parameters>
constexpr detail::spell::MoveRule<name, detail::spell::MoveKind::chance, boost::hana::basic_tuple<Parameters...>>
chance_outcome(const Parameters&...) {
    return {};
}

}  // namespace precept::spelling
