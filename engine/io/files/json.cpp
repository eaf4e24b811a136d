#include <precept/engine/io/files/json.hpp>

#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace precept::detail {
namespace {

constexpr std::string_view largest_exact_double = "9007199254740992";
constexpr std::size_t json_line_width = 100;
constexpr std::size_t json_indent = 2;

}  // namespace

Json::Json(double value) : text_(std::isfinite(value) ? fmt::format("{}", value) : "null") {}

Json::Json(std::string_view text) : text_("\"") {
    while (!text.empty()) {
        const Character next = first_character(text);
        if (!next.valid)
            text_ += "\\ufffd";
        else if (next.code == '"' || next.code == '\\')
            (text_ += '\\') += text.front();
        else if (next.code == '\n')
            text_ += "\\n";
        else if (is_control(next.code))
            text_ += fmt::format("\\u{:04x}", static_cast<unsigned>(next.code));
        else
            text_ += text.substr(0, next.bytes);
        text.remove_prefix(next.bytes);
    }
    text_ += '"';
}

Json Json::count(std::string digits) {
    const std::string_view magnitude = std::string_view(digits).substr(digits.starts_with('-') ? 1 : 0);
    if (std::pair(magnitude.size(), magnitude) > std::pair(largest_exact_double.size(), largest_exact_double))
        return digits;
    Json number;
    number.text_ = std::move(digits);
    return number;
}

Json Json::array() { return std::vector<Json>(); }

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
    Json made;
    made.kind_ = Kind::object;
    for (const auto& [key, value] : members) made.set(key, value);
    return made;
}

Json& Json::push(Json item) {
    items_.push_back(std::move(item));
    return *this;
}

Json& Json::set(std::string_view key, Json value) {
    const auto [place, added] = places_.try_emplace(std::string(key), items_.size());
    if (added) {
        keys_.push_back(Json(key).text_);
        items_.emplace_back();
    }
    items_[place->second] = std::move(value);
    return *this;
}

std::string Json::compact() const {
    std::string out;
    write_compact(out);
    return out;
}

std::string Json::pretty() const {
    std::string out;
    write_pretty(out, 0);
    return out + '\n';
}

void Json::write_compact(std::string& out) const {
    if (kind_ == Kind::scalar) {
        out += text_;
        return;
    }
    out += kind_ == Kind::array ? '[' : '{';
    for (std::size_t i = 0; i < items_.size(); ++i) {
        if (i > 0) out += ", ";
        if (kind_ == Kind::object) (out += keys_[i]) += ": ";
        items_[i].write_compact(out);
    }
    out += kind_ == Kind::array ? ']' : '}';
}

void Json::write_pretty(std::string& out, std::size_t depth) const {
    const auto column = [&out] { return out.size() - (out.rfind('\n') + 1); };
    const std::string line = compact();
    if (items_.empty() || column() + line.size() <= json_line_width) {
        out += line;
        return;
    }
    out += kind_ == Kind::array ? '[' : '{';
    for (std::size_t i = 0; i < items_.size(); ++i) {
        if (i > 0) out += ',';
        const bool shares_line = i > 0 && kind_ == Kind::array && items_[i].kind_ == Kind::scalar &&
                                 column() + items_[i].text_.size() < json_line_width;
        out += shares_line ? " " : '\n' + std::string((depth + 1) * json_indent, ' ');
        if (kind_ == Kind::object) (out += keys_[i]) += ": ";
        items_[i].write_pretty(out, depth + 1);
    }
    out += '\n' + std::string(depth * json_indent, ' ') + (kind_ == Kind::array ? ']' : '}');
}

}  // namespace precept::detail
