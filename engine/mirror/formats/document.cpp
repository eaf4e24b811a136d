#include <precept/engine/mirror/formats/document.hpp>

#include <precept/engine/support/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <sstream>

namespace precept::detail {
namespace {

/// The mistake at `offset` in plainer words than the parser's, if it is one that people often make.
std::string_view usual_slip(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view rest = text.substr(before.size());
    if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) return "it cannot have comments";
    if (rest.starts_with("```")) return "remove the Markdown fence around it";
    if (rest.starts_with('\'') || rest.starts_with("\u201c")) return "strings take straight double quotes";
    if ((rest.starts_with(']') || rest.starts_with('}')) && trimmed(before).ends_with(','))
        return "a comma cannot follow the last item";
    return {};
}

/// Builds Items from nlohmann_json's events. Those carry no place, so it is taken from how far the stream has been
/// read.
class ItemBuilder {
public:
    ItemBuilder(const Document& document, std::string_view text, std::size_t most_values)
        : document_(document), text_(text), stream_(std::string(text)), most_values_(most_values) {}

    Item build() {
        open_.emplace_back();
        nlohmann::json::sax_parse(stream_, this);
        return std::move(open_.front().items.front());
    }

    bool null() { return add(Item::Kind::null, "null"); }
    bool boolean(bool value) { return add(Item::Kind::boolean, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return add(Item::Kind::number, std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) { return add(Item::Kind::number, std::to_string(value)); }
    bool string(const std::string& text) { return add(Item::Kind::string, text); }
    bool key(const std::string& text) { return add(Item::Kind::string, text); }
    bool binary(const nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(Item::Kind::object); }
    bool start_array(std::size_t) { return open(Item::Kind::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    /// Some writers give every number a decimal point.
    bool number_float(double, const std::string& text) {
        return add(Item::Kind::number, text.ends_with(".0") ? text.substr(0, text.size() - 2) : text);
    }

    bool parse_error(std::size_t bytes_read, const std::string&, const std::exception& error) {
        // What is wanted of "[json.exception...] parse error at ...: syntax error ... - CAUSE; last read: '...'".
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        if (const std::string_view slip = usual_slip(text_, bytes_read - 1); !slip.empty()) cause = slip;
        constexpr std::size_t longest_cause = 160;
        document_.fail(bytes_read - 1, "this is not JSON: " + printable(cause.substr(0, longest_cause)));
    }

private:
    /// Where the token that has just been read begins.
    std::size_t token_offset() {
        const std::size_t start = std::min(text_.find_first_not_of(" \t\r\n,:", read_), text_.size());
        read_ = static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        if (++tokens_ > most_values_)
            document_.fail(start, fmt::format("more values than the limit of {}", most_values_));
        return start;
    }

    bool add(Item::Kind kind, std::string text) {
        open_.back().items.push_back({kind, token_offset(), std::move(text)});
        return true;
    }

    bool open(Item::Kind kind) {
        open_.push_back({kind, token_offset()});
        if (open_.size() > max_json_depth + 1)
            document_.fail(open_.back(), fmt::format("nested deeper than the limit of {}", max_json_depth));
        return true;
    }

    bool close() {
        token_offset();
        Item whole = std::move(open_.back());
        whole.items.shrink_to_fit();
        open_.pop_back();
        open_.back().items.push_back(std::move(whole));
        return true;
    }

    const Document& document_;
    std::string_view text_;
    std::istringstream stream_;
    std::size_t most_values_;
    std::vector<Item> open_;  // one to hold the root, then the arrays and objects that are not yet closed
    std::size_t read_ = 0;
    std::size_t tokens_ = 0;
};

std::string item_in_words(const Item& item) {
    if (item.kind == Item::Kind::array) return "a list";
    if (item.kind == Item::Kind::object) return "an object";
    return quote(item.text);
}

}  // namespace

const Item* Item::find(std::string_view key) const {
    for (std::size_t i = 0; kind == Kind::object && i < items.size(); i += 2)
        if (lowered(items[i].text) == key) return items[i + 1].kind == Kind::null ? nullptr : &items[i + 1];
    return nullptr;
}

Document::Document(std::string_view text, std::string source, std::size_t most_values)
    : text_(text), source_(std::move(source)) {
    if (trimmed(text).empty()) throw InputError(source_ + ": this is empty, where JSON was expected");
    root_ = ItemBuilder(*this, text, most_values).build();
}

void Document::fail(std::size_t offset, std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", source_, line_and_column(text_, offset), cause));
}

void Document::fail_expecting(const Item& item, std::string_view expected) const {
    fail(item, fmt::format("expected {}, not {}", expected, item_in_words(item)));
}

const std::vector<Item>& Document::array(const Item& item, std::string_view expected) const {
    if (item.kind != Item::Kind::array) fail_expecting(item, expected);
    return item.items;
}

const std::string& Document::word(const Item& item, std::string_view expected) const {
    if (item.kind != Item::Kind::string && item.kind != Item::Kind::number) fail_expecting(item, expected);
    return item.text;
}

std::string Document::name(const Item& item, std::string_view expected) const {
    return std::string(trimmed(word(item, expected)));
}

int Document::integer(const Item& item, std::string_view expected, int low) const {
    const auto number = integer_in(word(item, expected));
    if (!number || *number < low) fail_expecting(item, expected);
    return *number;
}

void Document::require_keys(const Item& item, const std::vector<std::string>& keys, std::string_view noun) const {
    if (item.kind != Item::Kind::object) fail_expecting(item, fmt::format("an object of {}s", noun));
    std::set<std::string> seen;
    for (std::size_t i = 0; i < item.items.size(); i += 2) {
        const Item& key = item.items[i];
        const std::string name = lowered(key.text);
        if (std::find(keys.begin(), keys.end(), name) == keys.end())
            fail(key, fmt::format("unknown {} {}; {}", noun, quote(key.text), advice(name, keys)));
        if (!seen.insert(name).second) fail(key, fmt::format("the {} {} is given twice", noun, quote(key.text)));
    }
}

}  // namespace precept::detail
