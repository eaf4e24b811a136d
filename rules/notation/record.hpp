#pragma once

#include <precept/rules/notation/numbering.hpp>
#include <precept/rules/notation/remarks.hpp>

#include <string_view>

namespace precept::detail::plain {

/// Why a record cannot be read, or not with certainty.
struct Flaw {
    Range place = {};
    std::string_view cause = {};  // goes on from the text at `place`; empty if there is no flaw

    constexpr explicit operator bool() const { return !cause.empty(); }
};

/// One game of a record, as ranges of its text.
struct Record {
    Table<Range> moves = {};
    bool has_fen = false;
    Range fen = {};  // the position that its tag gives
    int games = 0;   // in the text, counted as far as the chosen one
    Flaw flaw = {};
};

/// Reads a record's tokens into games, and keeps one of them.
///
/// What it passes over must hold no move that the writer meant. Where it may, that is a doubt, which becomes a flaw
/// unless the next move number shows that no move is missing.
class RecordReader {
public:
    /// `chosen` counts from 1. With 0, the text must hold no more than one game.
    constexpr RecordReader(const Rules& rules, std::string_view text, int chosen)
        : notation_(rules), text_(text), chosen_(chosen), game_(notation_) {}

    constexpr Record read() && {
        read({0, static_cast<int>(text_.size())});
        settle(Next::end);
        end_game();
        if (chosen_ == 0 && record_.games > 1) record_.flaw = {second_game_, "begins a second game"};
        return static_cast<Record&&>(record_);
    }

private:
    using Kind = Token::Kind;
    using Next = Numbering::Next;

    /// What is known of the game being read.
    struct Progress {
        Numbering numbering;
        Range opening = {};  // its first token, remarks aside
        int moves = 0;
        bool has_tags = false;
        bool has_event = false;
        bool sets_up = false;  // its tags give a position, or other rules
        bool has_result = false;
        bool is_closed = false;  // by a result, or by the end of a list
        Range result_tag = {};
        Flaw doubt = {};
        Flaw sole_remark = {};  // which matters only if the game has nothing else

        constexpr explicit Progress(const Notation& notation) : numbering(notation) {}
    };

    constexpr std::string_view text(Range range) const { return text_.substr(range.first, range.count); }
    constexpr bool is_kept() const { return record_.games + 1 == (chosen_ == 0 ? 1 : chosen_); }

    constexpr void read(Range part) {
        Tokeniser tokens(notation_, text_, part);
        for (Token token = tokens.next(); token.kind != Kind::end && !is_done_; token = tokens.next()) {
            if (token.kind == Kind::word)
                read_word(token.text);
            else
                read_other(token);
        }
    }

    constexpr void read_word(Range word) {
        const bool is_digits = notation_.has_numbers && is_all_digits(text(word));
        if (pending_.kind == Kind::number) settle(is_digits ? Next::digits : Next::move);
        add_move(word, is_digits);
    }

    constexpr void add_move(Range move, bool is_digits) {
        if (game_.is_closed) end_game();
        if (game_.opening.count == 0) game_.opening = move;
        ++game_.moves;
        game_.numbering.count_move(is_digits);
        if (is_kept()) record_.moves.push(move);
    }

    constexpr void read_other(const Token& token) {
        switch (token.kind) {
            case Kind::number:
                if (pending_.kind == Kind::number) settle(Next::number);
                pending_ = token;
                return;
            case Kind::result:
                settle(Next::result);
                game_.has_result = game_.is_closed = game_.moves > 0 || game_.has_tags;
                // Only a program writes tags and a result, and it means by `;` what the standard does.
                if (game_.has_tags && game_.doubt.cause == hides_line) game_.doubt = {};
                return;
            case Kind::tag:
                return read_tag(token);
            case Kind::quotation:
                return read(token.inner);
            case Kind::brackets:
                return read_brackets(token);
            case Kind::line_comment:
                if (is_kept() && may_separate_moves(notation_, text_, token)) doubt({token.text, hides_line});
                return;
            case Kind::comment:
                if (may_have_run_on(notation_, text_, token))
                    doubt({token.text, "may lack its '}', since it runs over a move and into another comment"});
                return note_remark(token);
            case Kind::variation:
                return note_remark(token);
            default:
                return stop({token.text, std::string_view(")]}").find(text_[token.text.first]) != text_.npos
                                             ? "closes nothing"
                                             : "is never closed"});
        }
    }

    /// Decides what the latest number was, now that it is known what follows it.
    constexpr void settle(Next next) {
        if (pending_.kind != Kind::number) return;
        pending_.kind = Kind::end;
        const MoveNumber number(text_, pending_);
        const bool opens_move = next == Next::move || next == Next::digits;
        if (game_.is_closed && opens_move) end_game();
        const Numbering::Verdict verdict = game_.numbering.judge(number, next);
        if (verdict == Numbering::Verdict::move) return add_move(pending_.inner, true);
        if (opens_move && game_.numbering.starts_again(number) && verdict == Numbering::Verdict::number) end_game();

        if (game_.doubt && !game_.numbering.expects(number)) refuse(game_.doubt);
        game_.doubt = {};
        const Flaw unclear = {pending_.text,
                              "could be a move or a move number; number the moves in order, or not at all"};
        // Among numbered moves, one that the notation cannot read is only a slip in the counting.
        if (verdict == Numbering::Verdict::unclear &&
            !(opens_move && game_.numbering.is_numbered() && !notation_.reads(text(pending_.inner))))
            refuse(unclear);
        const bool may_be_move = number.is_bare || (notation_.has_numbers && !number.is_typical);
        if (may_be_move && number.value != 1 && game_.numbering.is_fresh() && !game_.sets_up) doubt(unclear);
        if (game_.opening.count == 0) game_.opening = pending_.text;
        game_.numbering.count_number(number);
    }

    constexpr void read_tag(const Token& tag) {
        settle(Next::end);
        const auto is_named = [&](std::string_view name) { return same_text(text(tag.name), name, false); };
        if (game_.moves > 0 || game_.is_closed || (game_.has_event && is_named("event"))) end_game();
        if (game_.opening.count == 0) game_.opening = tag.text;
        game_.has_tags = true;
        game_.has_event = game_.has_event || is_named("event");
        if (is_named("result")) game_.result_tag = tag.inner;
        if (is_named("variant") && !names_this_game(text(tag.inner))) {
            game_.sets_up = true;
            refuse({tag.text, "is for other rules than this game's; remove the tag if they are the same"});
        }
        if (!is_position_tag(text(tag.name))) return;
        game_.sets_up = true;
        if (!is_kept()) return;
        if (record_.has_fen && text(record_.fen) != text(tag.inner)) refuse({tag.text, "is a second FEN tag"});
        record_.has_fen = true;
        record_.fen = tag.inner;
    }

    /// Whether a Variant tag says that the rules are the usual ones, or gives their name.
    constexpr bool names_this_game(std::string_view variant) const {
        const auto squeezed = [](std::string_view name) {
            Text letters;
            for (const char letter : name)
                if (is_letter(letter) || is_digit(letter) || (letter & 0x80) != 0) letters.push(lower(letter));
            return letters;
        };
        const Text given = squeezed(variant);
        const Text own = squeezed(notation_.rules.text(notation_.rules.name));
        for (const std::string_view usual : {"", "standard", "normal", "fromposition"})
            if (view(given) == usual) return true;
        return given == own;
    }

    /// Square brackets may hold a list of moves, a tag without its quotation marks, a variation or a remark.
    constexpr void read_brackets(const Token& token) {
        if (is_in_list_) return refuse({token.text, "is a list within a list; give one list of moves"});
        const Contents contents(notation_, text_, token.inner);
        const Token& first = contents.first;
        const bool is_command = text(token.inner).starts_with('%');  // as in `[%clk 0:05]`
        if (first.kind == Kind::end || is_command) return;
        if (const Token tag = as_tag(token, contents); tag.kind == Kind::tag) return read_tag(tag);

        const bool is_list = first.kind == Kind::quotation || first.kind == Kind::brackets ||
                             contents.opens_with_move || contents.is_half_moves();
        if (is_list && (game_.moves == 0 || game_.is_closed)) {
            is_in_list_ = true;
            read(token.inner);
            settle(Next::end);
            is_in_list_ = false;
            game_.is_closed = game_.moves > 0;
        } else if (!contents.is_mostly_moves()) {
            note_remark(token);
        } else if (first.kind != Kind::number || !game_.numbering.goes_back(MoveNumber(text_, first))) {
            doubt({token.text, "could be moves to play or a variation; remove the brackets, or make them round"});
        }
    }

    /// Reads `[Name value]`. After a move that is a remark, unless it gives a position or a variant.
    constexpr Token as_tag(const Token& brackets, const Contents& contents) const {
        const Range name = contents.first.text;
        const std::string_view rest = text_.substr(0, brackets.inner.first + brackets.inner.count);
        std::size_t end = name.first;
        while (end < rest.size() && is_letter(rest[end])) ++end;
        const std::string_view word = rest.substr(name.first, end - name.first);
        const bool matters = is_position_tag(word) || same_text(word, "variant", false);
        const std::size_t value = rest.find_first_not_of(" \t\r\n:=\"'", end);
        if (word.empty() || value == end || value == rest.npos || contents.opens_with_move) return {};
        if (!matters && (game_.moves > 0 || word[0] != upper(word[0]) || contents.moves > contents.others)) return {};
        const std::size_t last = rest.find_last_not_of(" \t\r\n\"'");
        return {Kind::tag,
                brackets.text,
                {static_cast<int>(value), static_cast<int>(last + 1 - value)},
                {name.first, static_cast<int>(word.size())}};
    }

    /// Looks at a remark before the first move, since a record that is all in brackets would pass for an empty game.
    constexpr void note_remark(const Token& token) {
        if (game_.moves > 0 || game_.sole_remark || !is_kept()) return;
        if (token.kind == Kind::comment && game_.has_tags) return;
        const Contents contents(notation_, text_, token.inner);
        if (token.kind == Kind::variation && contents.is_mostly_moves())
            doubt({token.text, "reads as a variation, but follows no move; remove the brackets to play it"});
        if (token.kind == Kind::brackets || contents.is_half_moves() || contents.first.kind == Kind::quotation)
            game_.sole_remark = {token.text, "reads as a remark, and there is no move outside it"};
        if (text(token.text).starts_with("(;") && text(token.inner).find('[') != text_.npos)
            game_.sole_remark = {token.text, "looks like SGF, which is not read; give the moves as a list"};
    }

    constexpr void end_game() {
        // A result that could be a move, such as `1-1`, is known by its tag.
        if (is_kept() && !game_.has_result && !record_.moves.empty() && game_.result_tag.count > 0 &&
            text(record_.moves.back()) == text(game_.result_tag))
            --record_.moves.size;
        if (game_.moves == 0 && game_.sole_remark) refuse(game_.sole_remark);
        // A comment that ran on in an earlier game may have hidden where the next one begins.
        if (game_.doubt && chosen_ > 0 && text(game_.doubt.place).find("[Event \"") != text_.npos) stop(game_.doubt);
        if (game_.doubt) refuse(game_.doubt);

        // A few tags after the last move are no game of their own.
        const bool has_heading = game_.has_event || game_.sets_up || (game_.has_tags && record_.games == 0);
        if (game_.moves > 0 || game_.has_result || has_heading) {
            if (++record_.games == 2) second_game_ = game_.opening;
            is_done_ = is_done_ || record_.games == chosen_;
        }
        game_ = Progress(notation_);
    }

    constexpr void doubt(const Flaw& flaw) {
        if (!game_.doubt) game_.doubt = flaw;
    }

    /// A flaw in a game that was not asked for does no harm.
    constexpr void refuse(const Flaw& flaw) {
        if (is_kept() && !record_.flaw) record_.flaw = flaw;
    }

    /// After this flaw the games can no longer be told apart.
    constexpr void stop(const Flaw& flaw) {
        if (!record_.flaw && !is_done_) record_.flaw = flaw;
        is_done_ = true;
    }

    static constexpr std::string_view hides_line =
        "reads as a comment, but holds moves; separate moves with spaces or commas, and put a comment in {braces}";

    Notation notation_;
    std::string_view text_;
    int chosen_;
    Record record_;
    Progress game_;
    Token pending_;  // a number that is yet to be settled
    Range second_game_;
    bool is_in_list_ = false;
    bool is_done_ = false;
};

/// Whether a record is surely one move, whatever the notation is. Then it need not be read, which matters to a
/// compiler.
constexpr bool is_one_word(std::string_view text) {
    const char* const letters = text.data();
    const int size = static_cast<int>(text.size());
    for (int at = 0; at < size; ++at) {
        const char letter = letters[at];
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || (letter >= 'A' && letter <= 'Z'))
            continue;
        if (!is_letter(letters[0]) || std::string_view("+#=-@:").find(letter) == std::string_view::npos) return false;
    }
    return size > 0;
}

/// Reads the game with this number, from 1, or with 0 the only one.
constexpr Record read_record(const Rules& rules, std::string_view text, int chosen = 0) {
    if (!is_one_word(text)) return RecordReader(rules, text, chosen).read();
    const Range whole = {0, static_cast<int>(text.size())};
    return {.moves = {&whole, 1}, .games = 1};
}

}  // namespace precept::detail::plain
