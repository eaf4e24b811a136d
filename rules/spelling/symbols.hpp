#pragma once

#include <precept/rules/spelling/mistakes.hpp>
#include <precept/rules/spelling/sorts.hpp>

#include <string_view>
#include <type_traits>

namespace precept::detail::spell {

/// A term that its type says everything about.
template <class Type, class N, auto& spelled>
struct Symbol {
    using Sort = Type;
    using Needs = N;
    static constexpr int capacity = static_cast<int>(spelled.size);

    static constexpr std::string_view text() { return spelled.text(); }
};

template <Name name>
inline constexpr auto plain_word = word_needing<Set<>>(name.letters);

template <Name name>
inline constexpr auto variable_word = word_needing<Set<>>(name.letters, "?");

template <class Expected, class Given>
inline constexpr bool arguments_fit = false;

// NOLINTBEGIN(misc-redundant-expression): operands are the same only where two types happen to be
template <class... Expected, class... Given>
    requires(sizeof...(Expected) == sizeof...(Given))
inline constexpr bool arguments_fit<mistake::Expected<Expected...>, mistake::Given<Given...>> =
    (fits<Given, Expected> && ...);
// NOLINTEND(misc-redundant-expression)

/// Something written `(name arguments...)`, whose arguments are checked: a fact, a function or a built-in.
template <Name name, class Signature, class Needs = Set<>>
struct Callable;

template <Name name, class Sort, class... Parameters, class Needs>
struct Callable<name, Sort(Parameters...), Needs> {
    using Gives = Sort;
    using Expected = mistake::Expected<Parameters...>;

    static constexpr std::string_view word() { return name.text(); }

    template <class... Arguments>
        requires arguments_fit<Expected, mistake::Given<TypeOf<Arguments>...>>
    constexpr auto operator()(const Arguments&... arguments) const {
        return list<Sort, Union<Needs, NeedsOf<Arguments...>>>(name.letters, arguments...);
    }

    template <class... Arguments>
        requires(sizeof...(Arguments) == sizeof...(Parameters) &&
                 !arguments_fit<Expected, mistake::Given<TypeOf<Arguments>...>>)
    mistake::WrongArgumentType<name, Expected, mistake::Given<TypeOf<Arguments>...>> operator()(
        const Arguments&...) const;

    template <class... Arguments>
        requires(sizeof...(Arguments) != sizeof...(Parameters))
    mistake::WrongArgumentCount<name, Expected, mistake::Given<TypeOf<Arguments>...>> operator()(
        const Arguments&...) const;
};

template <class Type>
inline constexpr bool is_built_in = std::is_same_v<Type, spelling::Cell> || std::is_same_v<Type, spelling::Direction>;

}  // namespace precept::detail::spell

namespace precept::spelling {

/// A variable: `Var<"from", Cell> from`. A move, a definition or a quantifier must bind it.
template <detail::spell::Name name, detail::spell::Finite Type>
struct Var : detail::spell::Symbol<Type, detail::spell::Set<Var<name, Type>>, detail::spell::variable_word<name>> {};

/// A player, another object or a cell: `Constant<"white", Player> white`.
template <detail::spell::Name name, class Type = Object>
struct Constant : detail::spell::Symbol<Type,
                                        std::conditional_t<detail::spell::is_built_in<Type>, detail::spell::Set<>,
                                                           detail::spell::Set<Constant<name, Type>>>,
                                        detail::spell::plain_word<name>> {};

/// A number that can be chosen when the game is opened: `Setting<"width", 8, Range<2, 26>> width`.
template <detail::spell::Name name, int standard, detail::spell::Finite Allowed>
struct Setting : detail::spell::Symbol<Number, detail::spell::Set<Setting<name, standard, Allowed>>,
                                       detail::spell::plain_word<name>> {};

/// Something that a position holds or lacks: `Fact<"has-frog", Player, Cell> has_frog`.
template <detail::spell::Name name, detail::spell::Finite... Types>
struct Fact : detail::spell::Callable<name, sorts::Fact(Types...), detail::spell::Set<Fact<name, Types...>>> {};

/// A value that a position stores: `Function<"size", Amount(Heap)> size`.
template <detail::spell::Name name, class Signature>
struct Function;

template <detail::spell::Name name, class Value, class... Types>
struct Function<name, Value(Types...)> : detail::spell::Callable<name, sorts::Stored<Value>(Types...),
                                                                 detail::spell::Set<Function<name, Value(Types...)>>> {
};

/// A derived fact ahead of its definition, so that it can be recursive: `Derived<"linked", Player, Cell> linked`.
template <detail::spell::Name name, detail::spell::Finite... Types>
struct Derived
    : detail::spell::Callable<name, sorts::Condition(Types...), detail::spell::Set<Derived<name, Types...>>> {};

}  // namespace precept::spelling

namespace precept::detail::spell {

template <class T>
inline constexpr bool is_variable = false;

template <Name name, class Type>
inline constexpr bool is_variable<spelling::Var<name, Type>> = true;

template <class T>
concept Variable = is_variable<T>;

template <class T>
struct IsNoCellVariable : std::true_type {};

template <Name name>
struct IsNoCellVariable<spelling::Var<name, spelling::Cell>> : std::false_type {};

/// The legend, a board's holes and a cell field speak of one cell, through a variable that they bind themselves.
template <class Needs>
using WithoutCell = Filter<Needs, IsNoCellVariable>;

/// A name with its type, as `?from - cell` has them.
struct Typed {
    std::string_view name;
    std::string_view type;
};

/// Neighbours of one type share it: `?from ?to - cell`.
template <int room>
constexpr void write_typed(Letters<room>& writer, const Typed* items, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        writer.word(items[i].name);
        if (i + 1 < count && items[i + 1].type == items[i].type) continue;
        writer.word("-");
        writer.word(items[i].type);
    }
}

/// Room for names of `name_room` letters in all, each followed by its type.
template <int name_room, class... Types>
using TypedList = Phrase<Fragment, NeedsOf<std::remove_const_t<decltype(Types::spelled)>...>,
                         name_room + (0 + ... + (static_cast<int>(Types::spelled.size) + 4))>;

/// Variables or constants with their types.
template <class... Symbols>
inline constexpr auto typed_list = [] {
    TypedList<room_for<Symbols...>, SortOf<Symbols>...> phrase;
    const Typed items[] = {{Symbols::text(), SortOf<Symbols>::spelled.text()}..., {}};
    write_typed(phrase, items, sizeof...(Symbols));
    return phrase;
}();

}  // namespace precept::detail::spell
