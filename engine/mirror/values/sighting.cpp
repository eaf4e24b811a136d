#include <precept/engine/mirror/values/sighting.hpp>

#include <precept/rules/plain/secrets.hpp>

#include <span>

namespace precept::detail {

void Sighting::add_to(std::string& recollection) const {
    const auto append = [&](std::span<const Word> some) {
        recollection.append(reinterpret_cast<const char*>(some.data()), some.size_bytes());
    };
    const Word length = move.size();
    append({&length, 1});
    recollection += move;
    append(seen);
    append(words);
}

Sighting sighting_of(const Rules& rules, const Word* start, Value viewer) {
    const Table<Word> seen = plain::seen_bits(rules, start, viewer);
    Sighting sighting = {"", {seen.begin(), seen.end()}, {start, start + seen.size}};
    for (int i = 0; i < seen.size; ++i) sighting.words[i] &= seen[i];
    return sighting;
}

Sighting sighting_of(const Rules& rules, const Word* before, const Binding& move, const Word* after, Value viewer) {
    Sighting sighting = sighting_of(rules, after, viewer);
    sighting.move = view(plain::seen_name(rules, before, move, viewer));
    return sighting;
}

}  // namespace precept::detail
