// Finds a fact or a number in a native position, by tables in the game's generated code. Names are looked up by the
// compiler, so what is left to do at run time is a load.
#pragma once

#include <precept/rules/model/error.hpp>
#include <precept/rules/model/rules.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <string>
#include <string_view>
#include <utility>

namespace precept::detail {

/// An argument of a stored relation. Its values are from `low` to `high`.
struct NativeArgument {
    Sort sort;
    Value low;
    Value high;
    int places;  // as in Type, but in Code::places
    std::int64_t stride;
};

struct NativeRelation {
    std::string_view name;
    bool is_function;
    std::int64_t address;
    Range arguments;  // in Code::arguments
    int plane_argument;
    int width;
    Value low;
};

/// An object, a cell or a direction.
struct NativeConstant {
    std::string_view name;
    Sort sort;
    Value value;
};

/// A name as a template argument: a string, or the Fact, Function or Var of a declaration.
struct NativeName {
    char letters[64] = {};

    constexpr NativeName(const char* text) : NativeName(std::string_view(text)) {}
    constexpr explicit NativeName(std::string_view text) {
        for (std::size_t i = 0; i < text.size(); ++i) letters[i] = lower(text[i]);
    }

    template <class Declared>
        requires requires { Declared::word(); }
    constexpr NativeName(const Declared&) : NativeName(Declared::word()) {}

    template <class Declared>
        requires requires { Declared::text(); }
    constexpr NativeName(const Declared&) : NativeName(Declared::text()) {}
};

[[noreturn, gnu::cold, gnu::noinline]] inline void refuse_argument(std::string_view relation, long long value) {
    throw InputError(std::to_string(value) + " is outside the type of its argument of '" + std::string(relation) + "'");
}

enum class NativeRead { fact, plane, value };

template <class Code, NativeName name, NativeRead read>
class NativeAddress {
    static constexpr std::size_t index = [] {
        std::size_t at = 0;
        while (at < Code::relations.size() && (Code::relations[at].name != name.letters ||
                                               Code::relations[at].is_function != (read == NativeRead::value)))
            ++at;
        return at;
    }();
    static_assert(index < Code::relations.size(),
                  "positions of this game store no such thing: `holds` and `plane` take a predicate, `value` takes a "
                  "function, and none takes what is derived or timeless");

public:
    static constexpr NativeRelation relation =
        index < Code::relations.size() ? Code::relations[index] : NativeRelation{};

    /// In bits. A plane takes every argument but its cell.
    template <class... Arguments>
    [[gnu::always_inline]] static constexpr std::uint64_t of(const Arguments&... arguments) {
        static_assert(read != NativeRead::plane || relation.plane_argument >= 0, "this predicate has no cell");
        static_assert(index == Code::relations.size() ||
                          sizeof...(arguments) + (read == NativeRead::plane ? 1 : 0) == relation.arguments.count,
                      "give one value for each argument; a plane takes all but its cell");
        return [&]<int... n>(std::integer_sequence<int, n...>) __attribute__((always_inline)) {
            return (relation.address + ... +
                    offset<(read == NativeRead::plane && n >= relation.plane_argument ? n + 1 : n)>(arguments));
        }(std::make_integer_sequence<int, sizeof...(arguments)>());
    }

private:
    static constexpr int place(const NativeArgument& argument, long long value) {
        if (value < argument.low || value > argument.high) return -1;
        const auto above_low = static_cast<int>(value - argument.low);
        return argument.places < 0 ? above_low : Code::places[argument.places + above_low];
    }

    template <int n, class Given>
    [[gnu::always_inline]] static constexpr std::int64_t offset(const Given& given) {
        constexpr NativeArgument argument = Code::arguments[relation.arguments.first + n];
        if constexpr (std::integral<Given>) {
            const int at = place(argument, static_cast<long long>(given));
            if (at < 0) refuse_argument(relation.name, static_cast<long long>(given));
            return at * argument.stride;
        } else {
            constexpr int at = [&] {
                for (const NativeConstant& constant : Code::constants)
                    if (constant.name == Given::text() && constant.sort == argument.sort)
                        return place(argument, constant.value);
                return -1;
            }();
            static_assert(at >= 0, "this constant is not of the argument's type");
            return at * argument.stride;
        }
    }
};

/// For each action, the slot of its parameter with this name, or -1.
template <class Code, NativeName name>
inline constexpr auto native_slots = [] {
    std::array<int, Code::actions.size()> slots = {};
    for (std::size_t action = 0; action < slots.size(); ++action) {
        slots[action] = -1;
        for (int at = Code::first_parameters[action]; at < Code::first_parameters[action + 1]; ++at)
            if (Code::parameters[at] == name.letters) slots[action] = at - Code::first_parameters[action];
    }
    return slots;
}();

template <class Code, NativeName name>
constexpr Value native_constant() {
    constexpr Value value = [] {
        for (const NativeConstant& constant : Code::constants)
            if (constant.name == name.letters) return constant.value;
        return no_value;
    }();
    static_assert(value != no_value, "the game has no player, object, cell or direction of this name");
    return value;
}

}  // namespace precept::detail
