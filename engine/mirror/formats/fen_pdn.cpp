#include <precept/engine/mirror/formats/fen_pdn.hpp>

#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace precept::detail {
namespace {

struct PdnSide {
    std::string letter;
    std::string_view man;
    std::string_view king;
};

std::vector<PdnSide> sides_of(const Game& game, std::span<const Node> texts) {
    const Rules& rules = rules_of(game);
    std::vector<PdnSide> sides;
    for (std::size_t i = 0; i < texts.size(); i += 3)
        sides.push_back(
            {std::string(rules.text(texts[i].name)), rules.text(texts[i + 1].name), rules.text(texts[i + 2].name)});
    return sides;
}

/// Removes the text up to a separator from the front of `rest`, and the separator too.
std::string_view take_until(char separator, std::string_view& rest) {
    const std::string_view item = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(rest.size(), item.size() + 1));
    return trimmed(item);
}

class PdnReader {
public:
    PdnReader(Draft& draft, std::span<const Node> sides)
        : draft_(draft), sides_(sides_of(draft.game(), sides)), glyphs_(draft.game().layout().cells.size()) {}

    int read(std::string_view line) {
        line = trimmed(line);
        if (line.ends_with('.')) line.remove_suffix(1);
        const std::string_view turn = take_until(':', line);
        const std::size_t mover = side_starting(turn, "the player to move");
        if (turn.size() > sides_[mover].letter.size())
            throw InputError("expected : after the player to move, in " + quote(turn));
        std::vector<bool> listed_already(sides_.size());
        while (!line.empty()) {
            std::string_view list = take_until(':', line);
            const std::size_t side = side_starting(list, "a list of pieces");
            if (listed_already[side]) throw InputError("there are two lists for " + sides_[side].letter);
            listed_already[side] = true;
            list.remove_prefix(sides_[side].letter.size());
            while (!list.empty()) read_item(sides_[side], take_until(',', list));
        }
        for (std::size_t side = 0; side < sides_.size(); ++side)
            if (!listed_already[side]) throw InputError("the list for " + sides_[side].letter + " is missing");
        for (std::size_t cell = 0; cell < glyphs_.size(); ++cell) {
            const std::string_view glyph = glyphs_[cell].empty() ? "." : glyphs_[cell];
            draft_.put(cell, glyph);
            draft_.require_drawn(cell, glyph);
        }
        return static_cast<int>(mover);
    }

private:
    std::size_t side_starting(std::string_view text, std::string_view what) const {
        std::vector<std::string> letters;
        for (const PdnSide& side : sides_) {
            if (lowered(text).starts_with(lowered(side.letter))) return letters.size();
            letters.push_back(side.letter);
        }
        throw InputError(fmt::format("expected {} to start {}, not {}", listed(letters, "or"), what, quote(text)));
    }

    /// `12`, `K12` or `1-20`.
    void read_item(const PdnSide& side, std::string_view item) {
        const bool is_king = item.starts_with('K') || item.starts_with('k');
        const std::string_view cells = item.substr(is_king ? 1 : 0);
        const std::size_t dash = cells.find('-');
        const int first = number_of(cells.substr(0, dash), item);
        const int last = dash == cells.npos ? first : number_of(cells.substr(dash + 1), item);
        if (last < first) throw InputError("the range " + quote(item) + " runs backwards");
        for (int number = first; number <= last; ++number) {
            if (!glyphs_[number - 1].empty()) throw InputError(fmt::format("square {} is given twice", number));
            glyphs_[number - 1] = is_king ? side.king : side.man;
        }
    }

    int number_of(std::string_view text, std::string_view item) const {
        const int number = integer_in(trimmed(text)).value_or(0);
        if (number < 1 || number > std::ssize(glyphs_))
            throw InputError(fmt::format("expected a square from 1 to {}, not {}", glyphs_.size(), quote(item)));
        return number;
    }

    Draft& draft_;
    std::vector<PdnSide> sides_;
    std::vector<std::string_view> glyphs_;  // of each cell, or empty
};

}  // namespace

int read_pdn(Draft& draft, std::span<const Node> sides, std::string_view line) {
    return PdnReader(draft, sides).read(line);
}

std::string pdn_text(const Position& position, std::span<const Node> sides) {
    std::vector<PdnSide> listing = sides_of(position.game(), sides);
    std::string line = listing[position.turn()].letter;
    // By custom W comes before B, whoever moves first.
    std::ranges::sort(listing, std::greater(), &PdnSide::letter);
    const std::vector<Piece> pieces = position.pieces();
    for (const PdnSide& side : listing) {
        std::vector<std::string> squares;
        for (std::size_t cell = 0; cell < pieces.size(); ++cell)
            if (const std::string& glyph = pieces[cell].glyph; glyph == side.man || glyph == side.king)
                squares.push_back(fmt::format("{}{}", glyph == side.man ? "" : "K", cell + 1));
        line += ":" + side.letter + joined(squares, ",");
    }
    return line;
}

}  // namespace precept::detail
