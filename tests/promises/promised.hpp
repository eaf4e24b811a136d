// Each folder release-N holds files as that release saved or read them. Once it is out, no file in its folder changes,
// and no name or value leaves the tests here.
#pragma once

#include <precept/game.hpp>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <fstream>
#include <string>
#include <vector>

using Json = nlohmann::json;
using Words = std::vector<std::string>;

inline std::string stored(const std::string& name) { return "tests/promises/" + name; }

inline std::string stored_text(const std::string& name) {
    std::ifstream file(stored(name));
    REQUIRE_MESSAGE(file.is_open(), name);
    return {std::istreambuf_iterator<char>(file), {}};
}

inline std::string legal_names(const precept::Position& position) {
    std::string names;
    for (const precept::LegalMove& move : position.legal_moves()) names += (names.empty() ? "" : " ") + move.name();
    return names;
}

/// Where `given` departs from what was promised, or nothing. An object may gain keys, and a fraction may be off by
/// 0.001. A promise of "*" allows any value, and "..." allows any rest of a list.
inline std::string departure(const Json& promised, const Json& given, const std::string& place = "") {
    if (promised == "*") return "";
    std::string found;
    if (promised.is_object() && given.is_object()) {
        for (const auto& [key, value] : promised.items()) {
            const std::string inner = std::string(place).append("/").append(key);
            found += given.contains(key) ? departure(value, given[key], inner) : inner + " is missing. ";
        }
        return found;
    }
    if (promised.is_array() && given.is_array()) {
        const bool is_open = !promised.empty() && promised.back() == "...";
        const std::size_t count = promised.size() - is_open;
        if (is_open ? given.size() >= count : given.size() == count) {
            for (std::size_t i = 0; i < count; ++i)
                found += departure(promised[i], given[i], place + "/" + std::to_string(i));
            return found;
        }
    }
    const bool is_near = promised.is_number_float() && given.is_number() &&
                         std::abs(promised.get<double>() - given.get<double>()) < 1e-3;
    return is_near || promised == given ? "" : place + " is " + given.dump() + ", not " + promised.dump() + ". ";
}
