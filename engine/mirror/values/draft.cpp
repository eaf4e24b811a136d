#include <precept/engine/mirror/values/draft.hpp>

#include <precept/engine/mirror/values/atoms.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/drawing/picture.hpp>
#include <precept/rules/model/children.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept::detail {
namespace {

plain::Evaluator evaluator_on(const Rules& rules, const std::vector<Word>& words) {
    return {rules, words.data(), plain::turn_of(words.data())};
}

void mark_changed_facts(const Rules& rules, const Node& effect, std::vector<bool>& marks) {
    if (effect.op == Op::add_fact || effect.op == Op::delete_fact) marks[effect.value] = true;
    for (int i = 0; i < effect.count; ++i) mark_changed_facts(rules, rules.nodes[effect.first + i], marks);
}

std::string glyphs_in_words(const Rules& rules) {
    std::vector<std::string> glyphs;
    for (const Glyph& glyph : rules.legend)
        glyphs.push_back(glyph.term < 0
                             ? quote(rules.text(glyph.text))
                             : "a value of " +
                                   std::string(rules.text(rules.relations[rules.nodes[glyph.term].value].name)));
    return glyphs.empty() ? "this game has no legend" : "expected " + listed(glyphs, "or");
}

}  // namespace

Draft::Draft(const Position& from)
    : game_(from.game()),
      rules_(rules_of(game_)),
      cells_(GameData::of(game_).cells),
      words_(words_of(from).begin(), words_of(from).end()) {}

void Draft::write(std::int64_t address, bool truth) {
    const Word bit = Word{1} << address % 64;
    words_[address / 64] = truth ? words_[address / 64] | bit : words_[address / 64] & ~bit;
}

void Draft::clear(const Relation& relation) {
    if (relation.timeless || relation.kind == Relation::Kind::derived) return;
    for (std::int64_t bit = 0; bit < relation.bits; ++bit) write(relation.address + bit, false);
}

void Draft::clear_facts() {
    for (const Relation& relation : rules_.relations)
        if (relation.kind == Relation::Kind::predicate) clear(relation);
}

void Draft::clear_board() {
    std::vector<bool> cleared = drawn_relations(rules_);
    for (const Action& action : rules_.actions) mark_changed_facts(rules_, rules_.nodes[action.effect], cleared);
    for (int index = 0; index < rules_.relations.size; ++index)
        if (cleared[index]) clear(rules_.relations[index]);
}

const Relation& Draft::stored_relation(const Atom& atom, Relation::Kind kind) const {
    const Relation& relation = rules_.relations[relation_named(game_, atom.name, kind)];
    const std::string name(rules_.text(relation.name));
    if (relation.kind == Relation::Kind::derived) throw InputError(name + " is derived, so a position cannot set it");
    if (relation.timeless) throw InputError(name + " is timeless, so a position cannot set it");
    if (relation.kind == kind) return relation;
    throw InputError(name + (kind == Relation::Kind::predicate ? " is a function, so it belongs under \"values\""
                                                               : " is a fact, so it belongs under \"facts\""));
}

void Draft::add(const Atom& fact) {
    stored_relation(fact, Relation::Kind::predicate);
    write(locate(game_, fact, Relation::Kind::predicate).address, true);
}

void Draft::remove(const Atom& fact) {
    stored_relation(fact, Relation::Kind::predicate);
    write(locate(game_, fact, Relation::Kind::predicate).address, false);
}

void Draft::assign(const Atom& function, std::string_view value) {
    const Relation& relation = stored_relation(function, Relation::Kind::function);
    const std::int64_t address = locate(game_, function, Relation::Kind::function).address;
    const Value number = value_of_name(game_, relation.value_type, value, "the value of " + function.text());
    assigned_.resize(64 * words_.size());
    if (assigned_[address] && plain::read_number(rules_, relation, address, words_) != number)
        throw InputError(function.text() + " is given two values");
    assigned_[address] = true;
    plain::write_number(rules_, relation, address, words_, number);
}

void Draft::set(const Node& fact, Value cell, bool truth) {
    plain::Evaluator evaluator = evaluator_on(rules_, words_);
    plain::Frame frame;
    frame[0] = cell;
    const std::int64_t address = evaluator.address_of(fact, frame);
    if (address >= 0 && !rules_.relations[fact.value].timeless) write(address, truth);
}

bool Draft::set_number(const Node& function, Value number) {
    plain::Evaluator evaluator = evaluator_on(rules_, words_);
    plain::Frame frame;
    const Relation& relation = rules_.relations[function.value];
    const std::int64_t address = evaluator.address_of(function, frame);
    if (address < 0 || rules_.place(relation.value_type, number) < 0) return false;
    plain::write_number(rules_, relation, address, words_, number);
    return true;
}

Value Draft::number(const Node& function) const {
    plain::Evaluator evaluator = evaluator_on(rules_, words_);
    plain::Frame frame;
    return evaluator.value(function, frame);
}

bool Draft::holds(const Node& condition, Value cell) const {
    plain::Evaluator evaluator = evaluator_on(rules_, words_);
    plain::Frame frame;
    frame[0] = cell;
    return evaluator.holds(condition, frame);
}

void Draft::put(std::size_t cell, std::string_view glyph) {
    if (!plain::put_glyph(rules_, words_.data(), cells_[cell], glyph))
        throw InputError(fmt::format("unknown glyph {} on {}; {}", quote(glyph), game_.layout().cells[cell].name,
                                     glyphs_in_words(rules_)));
}

void Draft::clear_glyph(std::size_t cell) {
    plain::Evaluator evaluator = evaluator_on(rules_, words_);
    plain::Frame frame;
    frame[0] = cells_[cell];
    for (int level = 0; level < (rules_.levels < 0 ? 1 : rules_.types[rules_.levels].size); ++level) {
        frame[1] = rules_.levels < 0 ? 0 : rules_.member(rules_.levels, level);
        for (const Glyph& glyph : rules_.legend) {
            for (const Node& fact : nodes_in(rules_, glyph.facts)) {
                if (fact.op != Op::fact || rules_.relations[fact.value].timeless) continue;
                if (const std::int64_t address = evaluator.address_of(fact, frame); address >= 0) write(address, false);
            }
        }
    }
}

void Draft::replace(std::size_t cell, std::string_view glyph) {
    clear_glyph(cell);
    put(cell, glyph);
}

bool Draft::lift(std::size_t cell) {
    if (rules_.levels >= 0) return false;
    clear_glyph(cell);
    return plain::put_glyph(rules_, words_.data(), cells_[cell], ".") && position().pieces()[cell].blank;
}

void Draft::require_drawn(std::size_t cell, std::string_view glyph) const {
    plain::Evaluator evaluator = evaluator_on(rules_, words_);
    const Text drawn = plain::glyph_of(evaluator, cells_[cell]);
    const int line = plain::glyph_named(rules_, glyph);
    if (line >= 0 && view(drawn) == rules_.text(rules_.legend[line].text)) return;
    // A value may be drawn by a glyph of its own, as 0 is by a blank.
    std::vector<Word> again = words_;
    if (line < 0 && plain::put_glyph(rules_, again.data(), cells_[cell], glyph) && again == words_) return;
    throw InputError(fmt::format("the board has {} on {}, but the facts and values there make it {}", quote(glyph),
                                 game_.layout().cells[cell].name, quote(view(drawn))));
}

void Draft::require_glyphs() const {
    plain::Evaluator evaluator = evaluator_on(rules_, words_);
    for (std::size_t cell = 0; cell < cells_.size() && !rules_.legend.empty(); ++cell) {
        if (plain::glyph_index(evaluator, cells_[cell]) >= 0) continue;
        const std::string& name = game_.layout().cells[cell].name;
        std::vector<std::string> there;
        for (const Atom& fact : position().facts())
            if (std::count(fact.arguments.begin(), fact.arguments.end(), name) > 0) there.push_back(fact.text());
        throw InputError(fmt::format("every cell must match one glyph, but none matches {}, which has {}", name,
                                     there.empty() ? "no facts" : listed(there, "and")));
    }
}

}  // namespace precept::detail
