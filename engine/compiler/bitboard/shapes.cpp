#include <precept/engine/compiler/bitboard/scope.hpp>
#include <precept/engine/compiler/bitboard/shapes.hpp>
#include <precept/rules/plain/names.hpp>

#include <algorithm>
#include <limits>

namespace precept::detail::bitboard {
namespace {

constexpr std::size_t max_shapes_of_a_name = 4096;

std::size_t longest(const Shapes& shapes) {
    std::size_t length = 0;
    for (const Shape& shape : shapes) length = std::max(length, shape.size());
    return length;
}

}  // namespace

std::span<const Node> printed_parts(const Rules& rules, const Node& list) {
    return children(rules, list).first(list.op == Op::maybe ? 1 : list.count);
}

const Node& printed_term(const Rules& rules, const Node& part) {
    return part.op == Op::letter || part.op == Op::upper ? rules.nodes[part.first] : part;
}

Text printed(const Rules& rules, const Node& part, Value value) {
    Text text;
    if (part.op == Op::text) return text << rules.text(part.name);
    if (part.op == Op::letter) return text << plain::nth_letter(value);
    plain::write_value(text, rules, printed_term(rules, part).type, value);
    if (part.op == Op::upper) std::transform(text.begin(), text.end(), text.begin(), upper);
    return text;
}

Shapes followed_by(const Shapes& shapes, const Shapes& more) {
    Shapes longer;
    for (const Shape& first : shapes)
        for (const Shape& second : more) longer.push_back(first + second);
    std::sort(longer.begin(), longer.end());
    longer.erase(std::unique(longer.begin(), longer.end()), longer.end());
    if (longer.size() > max_shapes_of_a_name) throw Unsupported("a move's name has too many parts that vary");
    return longer;
}

Alphabet::Alphabet(const Rules& rules) : rules_(rules), bytes_(Bytes().size()) {
    for (std::size_t byte = 0; byte < bytes_.size(); ++byte) bytes_[byte].set(byte);
    Bytes conditional;
    for (const Action& action : rules.actions) conditional |= conditional_bytes(rules.nodes[action.notation], false);
    conditional_ = letter_for(conditional, {Op::conditional, Sort::object, false});
}

Letter Alphabet::letter_for(const Bytes& bytes, Role role) {
    const auto [found, is_new] = letters_.try_emplace({bytes.to_string(), role}, static_cast<Letter>(bytes_.size()));
    if (is_new) bytes_.push_back(bytes);
    return found->second;
}

/// Texts that between them have every letter that a blank can have, at every place and length.
std::vector<std::string> Alphabet::examples(const Node& part, std::size_t digits) const {
    const int type = printed_term(rules_, part).type;
    std::vector<std::string> texts = {"?"};  // how a term with no value prints
    const auto add = [&](Value value) { texts.emplace_back(view(printed(rules_, part, value))); };
    if (part.op == Op::letter) {
        for (Value number = 1; number <= 26; ++number) add(number);
    } else if (rules_.types[type].sort != Sort::number) {
        for (int n = 0; n < rules_.types[type].size; ++n) add(rules_.member(type, n));
    } else {
        for (std::size_t length = 1; length <= digits; ++length) {
            for (char digit = '0'; digit <= '9'; ++digit) texts.emplace_back(length, digit);
            if (length > 1) texts.push_back('-' + std::string(length - 1, '0'));
        }
    }
    return texts;
}

const Shapes& Alphabet::of_blank(const Node& part, std::int64_t low, std::int64_t high) {
    const std::size_t digits = std::max(std::to_string(low).size(), std::to_string(high).size());
    Shapes& shapes = blanks_[{&part, digits}];
    if (!shapes.empty()) return shapes;

    std::map<std::size_t, std::vector<Bytes>> by_length;
    for (const std::string& text : examples(part, digits)) {
        std::vector<Bytes>& places = by_length.try_emplace(text.size(), text.size()).first->second;
        for (std::size_t i = 0; i < text.size(); ++i) places[i].set(static_cast<unsigned char>(text[i]));
    }
    const Node& term = printed_term(rules_, part);
    const Op style = &term == &part ? Op::variable : part.op;
    for (const auto& [length, places] : by_length) {
        Shape& shape = shapes.emplace_back();
        for (const Bytes& bytes : places)
            shape += letter_for(bytes, {style, rules_.types[term.type].sort, shape.empty()});
    }
    return shapes;
}

/// The bytes that a part may print inside a `when`.
Alphabet::Bytes Alphabet::conditional_bytes(const Node& part, bool is_conditional) {
    Bytes bytes;
    if (part.op == Op::parts || part.op == Op::maybe || part.op == Op::conditional) {
        for (const Node& inner : children(rules_, part).subspan(part.op == Op::conditional ? 1 : 0))
            bytes |= conditional_bytes(inner, is_conditional || part.op == Op::conditional);
    } else if (is_conditional) {
        for (const Shape& shape : of_any(part))
            for (const Letter letter : shape) bytes |= bytes_[letter];
    }
    return bytes;
}

Shapes Alphabet::of_any(const Node& part) {
    const std::span<const Node> inner = children(rules_, part);
    Shapes shapes(1);
    if (part.op == Op::parts || part.op == Op::maybe) {
        for (const Node& each : printed_parts(rules_, part)) shapes = followed_by(shapes, of_any(each));
    } else if (part.op == Op::conditional) {
        const std::size_t length = longest(of_any(inner[1]));
        while (shapes.size() <= length) shapes.emplace_back(shapes.size(), conditional_);
    } else if (part.op == Op::text) {
        for (const char byte : rules_.text(part.name)) shapes[0] += static_cast<unsigned char>(byte);
    } else if (const int type = printed_term(rules_, part).type; type == Rules::number_type) {
        return of_blank(part, no_value, std::numeric_limits<Value>::max());
    } else {
        return of_blank(part, rules_.types[type].low, rules_.types[type].high);
    }
    return shapes;
}

void ShapeTree::add(const Shape& shape, int name) {
    int node = 0;
    for (const Letter letter : shape) {
        std::vector<std::pair<Letter, int>>& next = nodes[node].next;
        const auto found =
            std::find_if(next.begin(), next.end(), [&](const auto& edge) { return edge.first == letter; });
        if (found != next.end()) {
            node = found->second;
        } else {
            node = static_cast<int>(nodes.size());
            next.emplace_back(letter, node);
            nodes.emplace_back();
        }
    }
    nodes[node].names.push_back(name);
}

}  // namespace precept::detail::bitboard
