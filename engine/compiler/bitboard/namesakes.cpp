// Every move that a stage could ever list is spelt out as shapes, which go into one tree. Walking that tree against
// itself finds the names that can be equal without comparing every pair of moves.
#include <precept/engine/compiler/bitboard/namesakes.hpp>
#include <precept/engine/compiler/bitboard/shapes.hpp>
#include <precept/engine/compiler/bitboard/translator.hpp>

#include <algorithm>
#include <set>

namespace precept::detail::bitboard {
namespace {

constexpr std::size_t max_name_work = 8'000'000;
constexpr std::size_t max_wordings = 16;

/// The moves of a family that agree on each `when` of the notation, and the parts that they therefore print.
struct Wording {
    Cells cells;
    std::vector<const Node*> parts = {};
};

/// One family's move at one anchor, with the values of the blanks in its name.
struct NamedMove {
    int family = 0;
    int set = 0;  // in Namesakes::sets
    Value anchor = 0;
    std::vector<Blank> blanks = {};
};

class NamesakeFinder {
public:
    NamesakeFinder(const Stage& stage, Translator& translator)
        : stage_(stage), translator_(translator), rules_(translator.rules), alphabet_(rules_) {}

    Namesakes find(std::span<const Scope> scopes) {
        for (const Family& family : stage_.families) found_.sets.push_back(family.cells);
        for (int family = 0; family < std::ssize(scopes); ++family) spell_family(family, scopes[family]);
        for (const Action& action : rules_.actions)
            if (action.is_step)
                for (const Shape& shape : alphabet_.of_any(rules_.nodes[action.notation])) steps_.add(shape, 0);
        compare(0, 0);
        return std::move(found_);
    }

private:
    void spend(std::size_t work = 1) {
        work_ += work;
        if (work_ > max_name_work) throw Unsupported("it has too many moves that may share a name");
    }

    /// Adds a part to each wording, splitting them where it has a condition. Gives up once there are too many.
    void split(const Node& part, const Scope& scope, std::vector<Wording>& wordings) {
        const std::span<const Node> inner = children(rules_, part);
        const Sets& sets = translator_.sets;
        if (wordings.size() > max_wordings) return;
        if (part.op == Op::parts || part.op == Op::maybe) {
            for (const Node& each : printed_parts(rules_, part)) split(each, scope, wordings);
        } else if (part.op == Op::conditional) {
            const Cells holds = translator_.holds(inner[0], scope);
            std::vector<Wording> printing = wordings;
            for (Wording& wording : printing) wording.cells = sets.both(wording.cells, holds);
            for (Wording& wording : wordings) wording.cells = sets.both(wording.cells, sets.complement(holds));
            for (std::vector<Wording>* some : {&printing, &wordings})
                std::erase_if(*some, [&](const Wording& wording) { return sets.is_empty(wording.cells); });
            split(inner[1], scope, printing);
            wordings.insert(wordings.end(), printing.begin(), printing.end());
        } else {
            for (Wording& wording : wordings) wording.parts.push_back(&part);
        }
    }

    /// Adds the names of a family's moves to the tree, one for each wording and each anchor that can be legal.
    void spell_family(int family, const Scope& scope) {
        const Cells& cells = stage_.families[family].cells;
        const Node& notation = rules_.nodes[rules_.actions[play_of(family).action].notation];
        std::vector<Wording> wordings = {{cells}};
        split(notation, scope, wordings);
        // With too many wordings, the notation is kept whole and each condition is taken to come out either way.
        if (wordings.size() > max_wordings) wordings = {{cells, {&notation}}};
        for (const Wording& wording : wordings) {
            int set = family;
            if (wordings.size() > 1) {
                set = static_cast<int>(found_.sets.size());
                found_.sets.push_back(wording.cells);
            }
            Mask anchors{};
            for (int i = 0; i < translator_.grid.words(); ++i)
                anchors[i] = translator_.circuit[wording.cells[i]].possible & translator_.circuit[cells[i]].possible;
            for (const Value anchor : translator_.grid.list(anchors)) {
                NamedMove& move = moves_.emplace_back(NamedMove{family, set, anchor});
                Shapes shapes(1);
                for (const Node* part : wording.parts) spell(*part, scope, move, shapes);
                spend(shapes.size());
                for (const Shape& shape : shapes) names_.add(shape, static_cast<int>(moves_.size()) - 1);
            }
        }
    }

    /// Lengthens a move's shapes by one part. A part that still has conditions in it is taken to come out either way.
    void spell(const Node& part, const Scope& scope, NamedMove& move, Shapes& shapes) {
        if (part.op == Op::parts || part.op == Op::maybe) {
            for (const Node& each : printed_parts(rules_, part)) spell(each, scope, move, shapes);
            return;
        }
        if (part.op == Op::conditional) {
            shapes = followed_by(shapes, alphabet_.of_any(part));
            return;
        }
        const Node& term = printed_term(rules_, part);
        const std::optional<Value> value =
            part.op == Op::text ? 0 : translator_.constants.value(term, scope, move.anchor);
        if (value) {
            for (const char byte : printed(rules_, part, *value))
                for (Shape& shape : shapes) shape += static_cast<unsigned char>(byte);
            return;
        }
        Circuit& circuit = translator_.circuit;
        Number number = translator_.number(term, translator_.at_anchor(term.free, scope, move.anchor));
        if (part.op == Op::letter) number.defined = translator_.is_within(number, 1, 26);
        move.blanks.push_back({circuit.bit_and(number.wire, number.defined), bits_between(number.low, number.high)});
        shapes = followed_by(shapes, alphabet_.of_blank(part, number.low, number.high));
    }

    const Play& play_of(int family) const { return stage_.plays[stage_.families[family].play]; }
    bool may_continue(int move) const { return play_of(moves_[move].family).may_continue(); }

    /// Records that two moves may have one name. It returns false, and records nothing, for twins at the same anchor,
    /// because only one of those is ever listed.
    bool add_pair(int one, int other) {
        spend();
        const auto [a, b] = std::minmax(moves_[one], moves_[other], [](const NamedMove& x, const NamedMove& y) {
            return std::pair(x.set, x.anchor) < std::pair(y.set, y.anchor);
        });
        if (a.anchor == b.anchor && stage_.families[a.family].twin_of == stage_.families[b.family].twin_of)
            return false;
        Grid::insert(found_.pairs[{a.set, b.set, b.anchor - a.anchor}], a.anchor);
        return true;
    }

    /// Records pairs whose names only might be equal, as far as their shapes show.
    void add_cautious_pairs(std::span<const int> some, int other) {
        for (const int one : some) found_.is_cautious = add_pair(one, other) || found_.is_cautious;
    }

    /// Walks down the tree of names by two paths that can spell the same text, and pairs the names that end on both.
    /// While the paths are the same, each pair of branches is taken in one order only.
    void compare(int one, int other) {
        const ShapeTree::Branch& first = names_.nodes[one];
        const ShapeTree::Branch& second = names_.nodes[other];
        spend();
        if (one == other) {
            compare_alike(first.names);
        } else {
            for (const int move : second.names) add_cautious_pairs(first.names, move);
            compare_beginnings(second.names, one);
        }
        compare_beginnings(first.names, other);
        for (std::size_t i = 0; i < first.next.size(); ++i)
            for (std::size_t j = one == other ? i : 0; j < second.next.size(); ++j)
                if (alphabet_.may_match(first.next[i].first, second.next[j].first))
                    compare(first.next[i].second, second.next[j].second);
    }

    /// Compares moves whose names have one shape. Those whose blanks are the same wires always have the same name. For
    /// the others the position decides, so they are kept for a test in play.
    void compare_alike(std::span<const int> moves) {
        if (moves.size() < 2) return;
        std::map<std::vector<Blank>, std::vector<int>> by_blanks;
        for (const int move : moves) {
            std::vector<int>& same = by_blanks[moves_[move].blanks];
            for (const int earlier : same) add_pair(earlier, move);
            same.push_back(move);
        }
        if (by_blanks.size() < 2) return;
        Namesakes::Alike& alike = found_.alike.emplace_back();
        for (const int move : moves) Grid::insert(alike[moves_[move].blanks][moves_[move].set], moves_[move].anchor);
    }

    /// The names of `moves` can be the beginning of the names beneath `node`. A move that goes on with steps gets a
    /// longer name, so it may still equal one of those.
    void compare_beginnings(std::span<const int> moves, int node) {
        std::vector<int> continued;
        std::copy_if(moves.begin(), moves.end(), std::back_inserter(continued),
                     [&](int move) { return may_continue(move); });
        if (!continued.empty()) follow_steps(continued, node, {0});
    }

    /// Pairs `moves` with each name beneath `node` whose remaining letters some steps could spell. `places` are the
    /// nodes of `steps_` that the letters so far can lead to.
    void follow_steps(std::span<const int> moves, int node, const std::set<int>& places) {
        for (const auto& [letter, next] : names_.nodes[node].next) {
            std::set<int> further;
            for (const int place : places)
                for (const auto& [wanted, there] : steps_.nodes[place].next)
                    if (alphabet_.may_match(letter, wanted)) further.insert(there);
            spend();
            if (further.empty()) continue;
            const bool ends_a_step = std::any_of(further.begin(), further.end(),
                                                 [&](int place) { return !steps_.nodes[place].names.empty(); });
            // Where one step can end, another can begin.
            if (ends_a_step) further.insert(0);
            for (const int longer : names_.nodes[next].names)
                if (ends_a_step || may_continue(longer)) add_cautious_pairs(moves, longer);
            follow_steps(moves, next, further);
        }
    }

    const Stage& stage_;
    Translator& translator_;
    const Rules& rules_;
    Alphabet alphabet_;
    std::vector<NamedMove> moves_;
    ShapeTree names_;  // of moves_
    ShapeTree steps_;  // whatever any step can print
    Namesakes found_;
    std::size_t work_ = 0;
};

}  // namespace

Namesakes find_namesakes(const Stage& stage, Translator& translator, std::span<const Scope> scopes) {
    return NamesakeFinder(stage, translator).find(scopes);
}

}  // namespace precept::detail::bitboard
