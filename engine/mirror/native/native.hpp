#pragma once

#include <precept/engine/mirror/native/moves.hpp>
#include <precept/engine/mirror/native/reading.hpp>
#include <precept/engine/mirror/values/witness.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <vector>

namespace precept {

/// A position of one game as a few plain words, for a search of your own. Its moves run as code generated for that
/// game (see precept_native in CMake), inlined into your loop, with no allocation. Like a Position it can only be a
/// start, a checked position or a child of one.
template <class Code>
class NativePosition {
    using Word = detail::Word;

public:
    using Move = NativeMove<Code>;

    /// A set of cells: one 64-bit word on a small board, and otherwise an array of them. Cell `n` is bit `n`.
    using Plane = detail::NativePlane<Code>;

    static constexpr int width = Code::width;
    static constexpr int height = Code::height;

    /// The number of a cell, from its file and rank counted from 1.
    static constexpr int cell(int file, int rank) { return file - 1 + width * (rank - 1); }

    /// The number of a player, another object, a cell or a direction: `named<"d4">`.
    template <detail::NativeName name>
    static constexpr int named = detail::native_constant<Code, name>();

    /// The game that the code was generated from, with the settings that it had.
    static const Game& game() {
        static const Game parsed = Game::parse(Code::rules);
        return parsed;
    }

    /// Where play begins.
    constexpr NativePosition() = default;

    /// Throws InputError if the position is of another game, or of other settings.
    explicit NativePosition(const Position& position) {
        if (position.game() != game())
            throw InputError("this position is not of the game " + game().name() +
                             " with the settings it was built for");
        std::copy_n(detail::words_of(position).begin(), words_.size(), words_.begin());
    }

    /// The same position in the mirror, which can name its moves, draw it and save it.
    Position position() const { return detail::position_from(game(), words_); }

    constexpr int turn() const { return static_cast<int>(words_[0]); }

    // These three read a stored predicate or function, given by its name or its declaration. An argument is a number or
    // a declared constant. A wrong name or constant stops the build, and a number outside its type throws InputError.

    template <detail::NativeName predicate, class... Arguments>
    [[gnu::always_inline]] constexpr bool holds(const Arguments&... arguments) const {
        const Word address = detail::NativeAddress<Code, predicate, detail::NativeRead::fact>::of(arguments...);
        return (words_[address / 64] >> address % 64 & 1) != 0;
    }

    /// The cells of which the predicate holds, given its other arguments.
    template <detail::NativeName predicate, class... Arguments>
    [[gnu::always_inline]] constexpr Plane plane(const Arguments&... arguments) const {
        const Word first = detail::NativeAddress<Code, predicate, detail::NativeRead::plane>::of(arguments...) / 64;
        if constexpr (Code::plane_words <= 1) {
            return words_[first];
        } else {
            Plane cells = {};
            for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = words_[first + i];
            return cells;
        }
    }

    template <detail::NativeName function, class... Arguments>
    [[gnu::always_inline]] constexpr int value(const Arguments&... arguments) const {
        using Address = detail::NativeAddress<Code, function, detail::NativeRead::value>;
        const Word address = Address::of(arguments...);
        const Word stored = words_[address / 64] >> address % 64 & ((Word{1} << Address::relation.width) - 1);
        return static_cast<int>(Address::relation.low + static_cast<std::int64_t>(stored));
    }

    /// Calls `visit(child)` for each legal move, in no particular order. If `visit` returns bool, true stops the loop.
    /// Returns whether it was stopped.
    template <class Visit>
    [[gnu::always_inline]] bool for_each_child(Visit&& visit) const {
        std::size_t unused = 0;
        const auto take = [&](const Word* child)
                              __attribute__((always_inline)) { return stops(visit, from_words(child)); };
        const Walk walk = from_start<Making>(take, unused);
        if (walk != Walk::trouble) return walk == Walk::stopped;
        for (const NativePosition& child : children_left(detached()))
            if (stops(visit, child)) return true;
        return false;
    }

    /// The legal moves, as a range. It makes only those that might turn out illegal.
    [[gnu::always_inline]] auto moves() const { return moves_by<no_slots>({}); }

    /// The same in your order: first the moves whose cell `parameter` is in the first plane, then those in the second,
    /// and at last all the others. `order` must outlive the range.
    template <detail::NativeName parameter>
    [[gnu::always_inline]] auto moves(std::span<const Plane> order) const {
        return moves_by<slots_of<parameter>()>(order);
    }

    /// Whether a move that was listed for another position, with the same player to move, is legal here.
    bool allows(Move move) const {
        const auto all = moves();
        return std::ranges::find(all, move) != all.end();
    }

    /// The position after a move. The move must be legal here: like an index, it is not checked.
    [[gnu::always_inline]] NativePosition apply(Move move) const {
        const auto in = columns();
        NativePosition after = *this;
        std::size_t unused = 0;
        const auto take = [&](const Word* child) __attribute__((always_inline)) {
            after = from_words(child);
            return Code::stages == Code::players || move.branch_-- == 0;
        };
        const auto make = [&](detail::NativeColumn column, Word code) __attribute__((always_inline)) {
            Making::from_choice(column.play, in.data(), code, take, unused, 0);
        };
        with_column(move, make, [&]() __attribute__((always_inline)) { after = apply_in_mirror(detached(), move); });
        return after;
    }

    /// The name of the action that a move begins with.
    std::string_view action(Move move) const { return Code::actions[action_index(move)]; }

    /// One of that action's arguments, by its Var or as `argument<"?to">`, for ordering moves. Throws InputError if
    /// this action has no such parameter.
    template <detail::NativeName parameter>
    [[gnu::always_inline]] int argument(Move move) const {
        const int slot = slots_of<parameter>()[action_index(move)];
        if (slot < 0) refuse_parameter(action(move), parameter.letters);
        return argument_at(move, slot);
    }

    /// The same move in the mirror, which has its `name()`. Throws InputError if it is not legal here.
    LegalMove legal_move(Move move) const {
        if (!allows(move)) throw InputError("this move is not legal in this position of " + game().name());
        std::vector<LegalMove> moves = position().legal_moves();
        if (move.index_ == in_mirror) return moves[move.branch_];
        // Several moves may lead to one position, so of those it is the one that begins most like this.
        const auto likeness = [&, child = apply(move)](const LegalMove& other) {
            if (NativePosition(other.apply()) != child) return -1;
            const detail::Binding binding = detail::Witness::binding(other);
            if (binding[0] != action_index(move)) return 0;
            int same = 1;
            const int slots = Code::first_parameters[binding[0] + 1] - Code::first_parameters[binding[0]];
            for (int slot = 0; slot < slots; ++slot) same += binding[slot + 1] == argument_at(move, slot) ? 1 : 0;
            return same;
        };
        return *std::ranges::max_element(moves, {}, likeness);
    }

    /// How many legal moves there are. Faster than visiting them.
    [[gnu::always_inline]] std::size_t move_count() const {
        std::size_t count = 0;
        const auto take = [&](const Word*) { return ++count == 0; };
        return from_start<Counting>(take, count) == Walk::done ? count : count_in_mirror(detached());
    }

    /// By the end rules.
    [[gnu::always_inline]] Outcome outcome() const {
        const Word word = Code::judge(turn(), columns().data());
        if (word == 0) return {};
        return detail::bitboard::is_settled(word) ? detail::bitboard::outcome_in(word) : outcome_by_moves(detached());
    }

    /// A legal move that leads to `child`, with its name, if there is one. This goes through the mirror.
    std::optional<LegalMove> move_to(const NativePosition& child) const {
        for (LegalMove& move : position().legal_moves())
            if (NativePosition(move.apply()) == child) return std::move(move);
        return std::nullopt;
    }

    constexpr std::size_t hash() const {
        Word hash = 0;
        for (const Word word : words_) hash = (hash ^ hash >> 32 ^ word) * 0x9e3779b97f4a7c15;
        return hash ^ hash >> 32;
    }

    constexpr bool operator==(const NativePosition&) const = default;

private:
    using Making = detail::NativeWalk<Code, false>;
    using Counting = detail::NativeWalk<Code, true>;
    using Walk = detail::Walk;
    static constexpr std::size_t word_count = Code::start.size();
    static constexpr std::size_t in_mirror = Move::in_mirror;
    static constexpr auto no_slots = detail::native_slots<Code, "">;

    typename Making::Columns columns() const {
        typename Making::Columns all{};
        for (std::size_t i = 0; i < word_count; ++i) all[i] = words_[i];
        return all;
    }

    [[gnu::always_inline]] static NativePosition from_words(const Word* words) {
        NativePosition position;
        for (std::size_t i = 0; i < word_count; ++i) position.words_[i] = words[i];
        return position;
    }

    template <class Visit, class Item>
    [[gnu::always_inline]] static bool stops(Visit& visit, const Item& item) {
        if constexpr (std::is_void_v<decltype(visit(item))>)
            return visit(item), false;
        else
            return visit(item);
    }

    template <class Walker, class Take>
    [[gnu::always_inline]] Walk from_start(const Take& take, std::size_t& count) const {
        const auto in = columns();
        return Walker::for_player(turn(), [&](auto player) __attribute__((always_inline)) {
            return Walker::template from_stage<player>(in.data(), take, count, 0);
        });
    }

    template <detail::NativeName parameter>
    static constexpr const auto& slots_of() {
        static_assert(std::ranges::max(detail::native_slots<Code, parameter>) >= 0,
                      "no action has a parameter of this name, which begins with `?`");
        return detail::native_slots<Code, parameter>;
    }

    template <const auto& slots>
    [[gnu::always_inline]] NativeMoves<Code, slots> moves_by(std::span<const Plane> order) const {
        return {columns(), order, [this]() __attribute__((always_inline)) { return count_in_mirror(detached()); }};
    }

    /// Calls `use(column, code)` with a move's first part, or else `ask_mirror()`.
    template <class Use, class Ask>
    [[gnu::always_inline]] auto with_column(Move move, const Use& use, const Ask& ask_mirror) const {
        return Making::for_player(turn(), [&](auto player) __attribute__((always_inline)) {
            constexpr const auto& all = Making::template Listing<player>::columns;
            if (move.index_ >= 64 * all.size()) return ask_mirror();
            const detail::NativeColumn column = all[all.size() == 1 ? 0 : move.index_ / 64];
            return use(column, column.code + move.index_ % 64);
        });
    }

    [[noreturn, gnu::noinline, gnu::cold]] static void refuse_parameter(std::string_view action, const char* name) {
        throw InputError("the action '" + std::string(action) + "' has no parameter " + name);
    }

    [[gnu::always_inline]] int action_index(Move move) const {
        return with_column(
            move, [](detail::NativeColumn column, Word) { return Code::plays[column.play].action; },
            [&] { return binding_in_mirror(detached(), move, 0); });
    }

    [[gnu::always_inline]] int argument_at(Move move, int slot) const {
        const auto decode = [slot](detail::NativeColumn column, Word code) {
            const detail::NativePlay& play = Code::plays[column.play];
            return Code::fields[play.first_field + slot].value_in(code, play.anchor_bits);
        };
        return with_column(move, decode, [&] { return binding_in_mirror(detached(), move, slot + 1); });
    }

    /// A copy that the compiler cannot see through. Without it, g++ writes every position to memory in the hot loop,
    /// ready for calls that almost never happen.
    [[gnu::always_inline]] NativePosition detached() const {
        NativePosition copy;
        for (std::size_t i = 0; i < word_count; ++i) {
            Word word = words_[i];
            asm volatile("" : "+r"(word));
            copy.words_[i] = word;
        }
        return copy;
    }

    // The generated code only notices a rules error, or two bindings with one name. The mirror throws the first and
    // merges the second.
    [[gnu::noinline, gnu::cold]] static std::size_t count_in_mirror(const NativePosition& parent) {
        return parent.position().legal_moves().size();
    }

    [[gnu::noinline]] static Outcome outcome_by_moves(const NativePosition& parent) {
        if (parent.move_count() > 0) return {};
        const Word word = Code::outcome_if_stuck(parent.turn(), parent.columns().data());
        return detail::bitboard::is_settled(word) ? detail::bitboard::outcome_in(word) : parent.position().outcome();
    }

    static LegalMove move_in_mirror(const NativePosition& parent, Move move) {
        std::vector<LegalMove> moves = parent.position().legal_moves();
        if (move.index_ != in_mirror || move.branch_ >= moves.size())
            throw InputError("this move is another position's");
        return std::move(moves[move.branch_]);
    }

    [[gnu::noinline, gnu::cold]] static NativePosition apply_in_mirror(const NativePosition& parent, Move move) {
        return NativePosition(move_in_mirror(parent, move).apply());
    }

    [[gnu::noinline, gnu::cold]] static int binding_in_mirror(const NativePosition& parent, Move move, int place) {
        return detail::Witness::binding(move_in_mirror(parent, move))[place];
    }

    /// The children that a walk had not reached when it met trouble.
    [[gnu::noinline, gnu::cold]] static std::vector<NativePosition> children_left(const NativePosition& parent) {
        std::vector<NativePosition> left;
        for (const LegalMove& move : parent.position().legal_moves()) left.emplace_back(move.apply());
        const auto strike_out = [&](const Word* child) {
            if (const auto found = std::ranges::find(left, from_words(child)); found != left.end()) left.erase(found);
            return false;
        };
        std::size_t unused = 0;
        parent.from_start<Making>(strike_out, unused);
        return left;
    }

    std::array<Word, word_count> words_ = Code::start;
};

}  // namespace precept

template <class Code>
struct std::hash<precept::NativePosition<Code>> {
    std::size_t operator()(const precept::NativePosition<Code>& position) const { return position.hash(); }
};
