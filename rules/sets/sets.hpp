#pragma once

#include <precept/rules/sets/parts.hpp>
#include <precept/rules/typed/calls.hpp>

#include <boost/hana/set.hpp>
#include <boost/hana/string.hpp>
#include <boost/hana/tuple.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

namespace precept::detail::sets {

namespace hana = boost::hana;

template <Literal text>
inline constexpr auto string_of = []<std::size_t... n>(std::index_sequence<n...>) {
    return hana::string_c<text.letters[n]...>;
}(std::make_index_sequence<text.text().size()>());

/// The lines of a text, as Hana's containers. `Source::text()` gives it.
template <class Source>
struct Listed {
    static constexpr int size = Source::text().size;
    static constexpr typed::Buffer<size + 1> buffer{Source::text()};
    static constexpr const auto& lines = typed::lines_of<buffer>;

    template <std::size_t n>
    static constexpr Literal<lines[n].size() + 1> line{lines[n].data(), lines[n].size()};

    /// `make` applied to `each.operator()<line>()` for every line.
    template <class Make, class Each>
    static constexpr auto gather(Make make, Each each) {
        return [&]<std::size_t... n>(std::index_sequence<n...>) {
            return make(each.template operator()<line<n>>()...);
        }(std::make_index_sequence<lines.size()>());
    }
};

struct AsString {
    template <Literal text>
    constexpr auto operator()() const {
        return string_of<text>;
    }
};

enum class Part : unsigned char { preconditions, deletes, adds, changes };

template <Literal action, Literal call, Part part>
struct PartOf {
    static constexpr Text text() {
        const ActionReader reader(action.text(), call.text());
        if (part == Part::preconditions) return reader.preconditions();
        if (part == Part::changes) return reader.changes();
        return reader.facts(part == Part::adds);
    }
};

/// The type of `precept::move_c`. `call` has the arguments.
template <Literal action, Literal call = "(move)">
class MoveSets {
    template <Part part>
    static constexpr auto set = Listed<PartOf<action, call, part>>::gather(hana::make_set, AsString{});

    static constexpr std::string_view from_name = action.text().substr(action.text().find(' ') + 1);

public:
    static constexpr std::string_view name = from_name.substr(0, from_name.find_first_of(" )"));

    static constexpr auto preconditions = set<Part::preconditions>;

    /// The facts that it deletes and adds whatever the position is.
    static constexpr auto deletes = set<Part::deletes>;
    static constexpr auto adds = set<Part::adds>;

    /// The names of all the facts and functions that it may change, under `when` and `forall` too. Its steps are moves
    /// of their own.
    static constexpr auto changes = set<Part::changes>;
};

struct AsMove {
    template <Literal action>
    constexpr MoveSets<action> operator()() const {
        return {};
    }
};

template <const Declaration& game>
struct ActionsOf {
    static constexpr Text text() { return actions_of(game); }
};

template <const Declaration& game>
struct FactsOf {
    static constexpr Text text() { return facts_of(game); }
};

template <class... Parameters>
constexpr std::size_t count_of(const hana::basic_tuple<Parameters...>&) {
    return sizeof...(Parameters);
}

}  // namespace precept::detail::sets

namespace precept {

/// A fact or any other condition as a member of Hana's sets: a `hana::string` of its text, such as `(is-empty ?to)`.
/// A fact or function without arguments stands for its name.
template <auto phrase>
inline constexpr auto fact_c = detail::sets::string_of<detail::typed::literal_of<phrase>>;

/// A declared move's `name`, and its `preconditions`, `deletes`, `adds` and `changes` as Hana sets. Any arguments take
/// the place of its first parameters: `move_c<hop, a1, a2>.adds`.
template <const auto& move, auto... arguments>
    requires(sizeof...(arguments) <= detail::sets::count_of(move.parameters))
inline constexpr detail::sets::MoveSets<detail::typed::literal_of<move.section().form>,
                                        detail::typed::record_of<"(move)", arguments...>>
    move_c = {};

/// A `hana::tuple` with the `move_c` of each of a game's moves, steps and chance outcomes.
template <const Declaration& game>
inline constexpr auto moves_of =
    detail::sets::Listed<detail::sets::ActionsOf<game>>::gather(boost::hana::make_tuple, detail::sets::AsMove{});

/// A `hana::tuple` with the `fact_c` of each fact and function that a game declares.
template <const Declaration& game>
inline constexpr auto facts_of =
    detail::sets::Listed<detail::sets::FactsOf<game>>::gather(boost::hana::make_tuple, detail::sets::AsString{});

}  // namespace precept
