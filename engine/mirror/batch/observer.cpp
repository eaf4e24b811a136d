#include <precept/engine/mirror/batch/observer.hpp>

#include <precept/engine/mirror/batch/spreading.hpp>
#include <precept/engine/mirror/values/atoms.hpp>
#include <precept/rules/plain/secrets.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <map>

namespace precept::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "a plane is read by its bytes");

constexpr auto bytes_of_bits = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table = {};
    for (std::size_t bits = 0; bits < table.size(); ++bits)
        for (std::size_t bit = 0; bit < 8; ++bit) table[bits][bit] = bits >> bit & 1;
    return table;
}();

/// Eight cells at a time. The last eight may run on into the next plane, which is written afterwards.
void write_plane(const Word* plane, std::size_t cells, std::uint8_t* into) {
    const auto* bits = reinterpret_cast<const std::uint8_t*>(plane);
    if (cells < 8) return void(std::memcpy(into, bytes_of_bits[*bits].data(), cells));
    for (std::size_t cell = 0; cell < cells; cell += 8) std::memcpy(into + cell, bytes_of_bits[*bits++].data(), 8);
}

}  // namespace

/// Lists one viewer's features. Players are counted from the viewer, so that all seats see the game the same way.
class Observer::Planner {
public:
    Planner(const Rules& rules, Value viewer, bool has_steps) : rules_(rules), viewer_(viewer) {
        const std::vector<Word> everything(rules.position_words, ~Word{0});
        for (int index = 0; index < rules.relations.size; ++index) {
            const Relation& relation = rules.relations[index];
            if (!relation.timeless && relation.kind != Relation::Kind::derived)
                add_relation(relation, instances(rules, index, everything.data()));
        }
        if (!has_steps) return;
        const std::size_t words = rules.position_words;
        if (rules.board.words > 0) add_plane("cells of the last action", 2 * words);
        add_digit("actions so far", {{64 * static_cast<std::int64_t>(2 * words + rules.board.words)}, 0, 0xff});
    }

    Reading reading;

    std::vector<std::string> names() const {
        std::vector<std::string> all = plane_names_;
        all.insert(all.end(), digit_names_.begin(), digit_names_.end());
        all.emplace_back("seat");
        return all;
    }

private:
    int type_of(const Relation& relation, int argument) const {
        return rules_.arguments[relation.arguments.first + argument].type;
    }

    void add_relation(const Relation& relation, const std::vector<Located>& all) {
        int spread = -1;  // the argument that runs over the board
        for (int i = 0; i < relation.arguments.count; ++i)
            if (type_of(relation, i) == Rules::cell_type) spread = i;
        std::map<std::vector<Value>, std::vector<std::int64_t>> features;  // by the other arguments
        for (const Located& located : all) {
            std::vector<Value> arguments = located.arguments;
            for (int i = 0; i < relation.arguments.count; ++i)
                if (type_of(relation, i) == Rules::player_type)
                    arguments[i] = (arguments[i] + rules_.players - viewer_) % rules_.players;
            const Value cell = spread < 0 ? 0 : std::exchange(arguments[spread], no_value);
            std::vector<std::int64_t>& addresses = features[arguments];
            addresses.resize(spread < 0 ? 1 : rules_.board.width * rules_.board.height, -1);
            addresses[cell] = located.address;
        }
        for (const auto& [arguments, addresses] : features) {
            const std::string name = name_of(relation, arguments);
            add_feature(relation, name, addresses);
            if (relation.seen_by < 0) continue;
            std::vector<std::int64_t> in_mask = addresses;
            for (std::int64_t& address : in_mask) address += address < 0 ? 0 : 64 * rules_.position_words;
            add_digit("sees " + name, {in_mask, 0, 1});
        }
    }

    void add_feature(const Relation& relation, const std::string& name, const std::vector<std::int64_t>& addresses) {
        if (relation.plane_argument >= 0) {
            const auto first = std::ranges::find_if(addresses, [](std::int64_t address) { return address >= 0; });
            return add_plane(name, static_cast<std::size_t>(*first - (first - addresses.begin())) / 64);
        }
        const bool is_player = relation.value_type == Rules::player_type;
        for (int shift = 0; shift < relation.width; shift += 8)
            add_digit(shift == 0 ? name : name + " byte " + std::to_string(shift / 8),
                      {addresses, shift, (Word{1} << std::min(relation.width, 8)) - 1, is_player});
    }

    void add_plane(std::string name, std::size_t word) {
        plane_names_.push_back(std::move(name));
        reading.planes.push_back(word);
    }

    void add_digit(std::string name, Digit digit) {
        digit_names_.push_back(std::move(name));
        reading.digits.push_back(std::move(digit));
    }

    std::string name_of(const Relation& relation, const std::vector<Value>& arguments) const {
        Atom atom = {std::string(rules_.text(relation.name))};
        for (int i = 0; i < relation.arguments.count; ++i) {
            const Value value = arguments[i];
            if (type_of(relation, i) == Rules::player_type)
                atom.arguments.push_back(value == 0 ? "me" : "me+" + std::to_string(value));
            else
                atom.arguments.push_back(value == no_value ? "?c" : name_of_value(rules_, type_of(relation, i), value));
        }
        return atom.text();
    }

    const Rules& rules_;
    Value viewer_;
    std::vector<std::string> plane_names_;
    std::vector<std::string> digit_names_;
};

Observer::Observer(const Rules& rules, const MoveNumbers& parts, bool has_steps)
    : rules_(rules),
      parts_(parts),
      has_steps_(has_steps),
      cells_(std::max(1, rules.board.width * rules.board.height)),
      extended_(2 * rules.position_words + rules.board.words + 1) {
    for (Value viewer = 0; viewer < rules.players; ++viewer) {
        Planner planner(rules, viewer, has_steps);
        names_ = planner.names();
        all_planes_.insert(all_planes_.end(), planner.reading.planes.begin(), planner.reading.planes.end());
        readings_.push_back(std::move(planner.reading));
    }
}

void Observer::write(const Word* position, Value viewer, MoveSoFar move, std::uint8_t* into) {
    const Word* const words = rules_.has_secrets || has_steps_ ? with_extras(position, viewer, move) : position;
    const Reading& reading = readings_[viewer];
    for (const std::size_t word : reading.planes) write_plane(words + word, cells_, std::exchange(into, into + cells_));
    for (const Digit& digit : reading.digits) write_digit(digit, words, viewer, std::exchange(into, into + cells_));
    std::memset(into, viewer, cells_);
}

// If every feature is a plane of bits, vectors do the work. They write past their end, so not for the last positions.
void Observer::write_all(std::span<const Word> positions, std::uint8_t* into) {
    const std::size_t words = rules_.position_words;
    const std::size_t count = positions.size() / words;
    const std::size_t quick = readings_[0].digits.empty() ? count - std::min(count, spreading_overrun / size() + 1) : 0;
    spread_planes(positions.first(quick * words), words, all_planes_, readings_[0].planes.size(), cells_, into);
    for (std::size_t n = quick; n < count; ++n)
        write(&positions[n * words], plain::turn_of(&positions[n * words]), {}, into + n * size());
}

const Word* Observer::with_extras(const Word* position, Value viewer, MoveSoFar move) {
    const std::size_t words = rules_.position_words;
    Word* const seen = &extended_[words];
    plain::find_seen_bits(rules_, position, viewer, seen);
    for (std::size_t word = 0; word < words; ++word) extended_[word] = position[word] & seen[word];

    Word* const cells = seen + words;
    std::fill_n(cells, rules_.board.words, 0);
    extended_.back() = std::min(move.actions, 0xff);
    if (move.actions == 0) return extended_.data();
    plain::Frame arguments;
    const Action& action = rules_.actions[parts_.decode(move.last_part, arguments)];
    for (int slot = 0; slot < action.parameters.count; ++slot)
        if (rules_.is_read(action, slot) &&
            rules_.types[rules_.nodes[action.parameters.first + slot].type].sort == Sort::cell)
            cells[arguments[slot] / 64] |= Word{1} << arguments[slot] % 64;
    return extended_.data();
}

void Observer::write_digit(const Digit& digit, const Word* words, Value viewer, std::uint8_t* into) const {
    const auto read = [&](std::int64_t address) {
        const Word value = address < 0 ? 0 : words[address / 64] >> address % 64 >> digit.shift & digit.mask;
        return static_cast<std::uint8_t>(digit.is_player ? (value + rules_.players - viewer) % rules_.players : value);
    };
    if (digit.addresses.size() == 1)
        std::memset(into, read(digit.addresses[0]), cells_);
    else
        std::ranges::transform(digit.addresses, into, read);
}

}  // namespace precept::detail
