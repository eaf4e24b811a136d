#pragma once

#include <precept/engine/mirror/known/known.hpp>
#include <precept/engine/mirror/values/view.hpp>

namespace precept {

/// Never defined, so that the compiler prints which fact a view may not be asked for.
template <Literal... reason>
struct HiddenFact;

namespace detail::crossing {

/// Whether the rules alone prove that a player sees a fact or value in every position, or, if not `wanted`, in none.
constexpr bool proves_sight(const Rules& rules, const Belief& subject, Value viewer, bool wanted) {
    if (subject.relation < 0 || !rules.has_secrets) return wanted;
    const Relation& relation = rules.relations[subject.relation];
    if (relation.kind == Relation::Kind::derived) return relation.timeless == wanted;
    if (relation.seen_by < 0) return wanted;
    const Beliefs none;
    for (Value mover = 0; mover < rules.players; ++mover) {
        plain::Frame frame = {};
        std::copy_n(subject.arguments, relation.arguments.count, frame);
        frame[relation.arguments.count] = viewer;
        if (!Reasoner(rules, none, mover).proves(rules.nodes[relation.seen_by], wanted, frame)) return false;
    }
    return true;
}

template <class Setup, auto player>
struct Viewer {
    static constexpr Value number = plain::member_named(Setup::rules, Rules::player_type, player.text());
    static constexpr typed::Message mistake{typed::is_winner(Setup::rules, {}, player.text()).mistake};
};

template <class Setup, auto player, auto claim>
struct Sight {
    static constexpr auto beliefs = Claimed<Claiming<Setup, no_beliefs, claim>>::beliefs;

    static constexpr bool proves(bool wanted) {
        return std::ranges::all_of(beliefs, [&](const Belief& belief) {
            return proves_sight(Setup::rules, belief, Viewer<Setup, player>::number, wanted);
        });
    }
    static constexpr bool always = proves(true);
    static constexpr bool never = !always && proves(false);

    static constexpr typed::Message mistake{[] {
        Text text;
        text << claim.text() << (never ? " is hidden from " : " may be hidden from ") << player.text();
        return never ? text : text << "; ask with if_seen";
    }()};
};

}  // namespace detail::crossing

/// A View of a declared game whose type says whose it is, so that asking it for a hidden fact stops the build.
/// A claim is a fact, a negated fact, or an equation such as `card(first) == 3`. `with` chooses a setting.
template <const Declaration& game, auto player, auto... settings>
class ViewOf {
    using Setup =
        typename detail::typed::SetupWith<detail::typed::Setup<game>, std::remove_const_t<decltype(settings)>...>::type;
    using Viewer = detail::crossing::Viewer<Setup, player>;

    template <auto claim>
    using Sight = detail::crossing::Sight<Setup, player, claim>;

    template <template <Literal...> class Error, class Question>
    using Stop = typename detail::typed::Saying<detail::typed::As<Error>, Question::mistake>::type;

public:
    /// Throws Refused if the match is of another game.
    explicit ViewOf(const Match& match) : view_(checked_view(match)) {}

    /// For the legal moves, the history and all else that needs no type.
    const View& view() const { return view_; }

    /// Whether the player sees what a claim is about in every position.
    template <auto claim>
    static constexpr bool always_sees = Sight<claim>::always;

    /// Whether a claim is true. It must be one that the player always sees.
    template <auto claim>
    bool holds() const {
        if constexpr (!always_sees<claim>) static_cast<void>(sizeof(Stop<HiddenFact, Sight<claim>>));
        return is_true<claim>();
    }

    /// The same for a claim that the player may see; none while it is hidden.
    template <auto claim>
    std::optional<bool> if_seen() const {
        if constexpr (Sight<claim>::never) static_cast<void>(sizeof(Stop<HiddenFact, Sight<claim>>));
        if (!always_sees<claim> && !detail::is_seen(view_, Sight<claim>::beliefs[0])) return std::nullopt;
        return is_true<claim>();
    }

private:
    static View checked_view(const Match& match) {
        if constexpr (Viewer::number == detail::no_value) static_cast<void>(sizeof(Stop<BadQuestion, Viewer>));
        if (auto refusal = detail::test_beliefs(detail::crossing::game_of<Setup>(), match.position(), {}))
            throw Refused(*refusal);
        return {match, Viewer::number};
    }

    template <auto claim>
    bool is_true() const {
        return detail::bears_out(view_, Sight<claim>::beliefs[0]);
    }

    View view_;
};

}  // namespace precept
