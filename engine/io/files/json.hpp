#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace precept::detail {

/// A JSON value to be written. Objects keep their keys in the order given.
///
/// nlohmann_json does the reading. This exists because its header costs seconds in each file that only writes, and
/// because counts here follow a rule of their own: one above 2^53, which JavaScript would round, is a decimal string.
class Json {
public:
    Json() = default;
    Json(std::nullptr_t) {}
    Json(bool value) : text_(value ? "true" : "false") {}
    Json(double value);
    Json(std::string_view text);
    Json(const char* text) : Json(std::string_view(text)) {}
    Json(const std::string& text) : Json(std::string_view(text)) {}

    template <std::integral Integer>
    Json(Integer value) : Json(count(std::to_string(value))) {}

    template <class T>
    Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

    template <class T>
    Json(const std::vector<T>& items) : kind_(Kind::array), items_(items.begin(), items.end()) {}

    /// An integer of any size, from its decimal digits.
    static Json count(std::string digits);
    static Json array();
    static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});

    /// Appends to an array.
    Json& push(Json item);

    /// Adds a member to an object, or replaces it.
    Json& set(std::string_view key, Json value);

    /// On one line.
    std::string compact() const;

    /// With a line for each member or item of whatever is too long for one, and a newline at the end.
    std::string pretty() const;

private:
    enum class Kind { scalar, array, object };

    void write_compact(std::string& out) const;
    void write_pretty(std::string& out, std::size_t depth) const;

    Kind kind_ = Kind::scalar;
    std::string text_ = "null";      // a scalar, as it is written
    std::vector<std::string> keys_;  // an object's, as they are written
    std::vector<Json> items_;
    std::map<std::string, std::size_t> places_;  // of each key
};

}  // namespace precept::detail
