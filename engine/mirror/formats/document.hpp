#pragma once

#include <precept/rules/model/error.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace precept::detail {

/// How large a JSON text may be. Each bracket and each key counts as a value.
struct DocumentSize {
    std::size_t bytes = std::size_t{16} << 20;
    std::size_t values = 1'000'000;
};

inline constexpr std::size_t max_json_depth = 16;

/// A JSON value that knows where it was written.
struct Item {
    enum class Kind { null, boolean, number, string, array, object };

    Kind kind = Kind::null;
    std::size_t offset = 0;        // in the document's text
    std::string text = {};         // a string's contents, or any other scalar as JSON writes it
    std::vector<Item> items = {};  // an array's; an object's keys and values in turn

    /// An object's member, or nullptr if it is missing or null.
    const Item* find(std::string_view key) const;
};

/// A JSON text, read so that a mistake in what it says can be reported by line and column.
class Document {
public:
    /// Throws InputError if `text` is not JSON. It must outlive the document.
    Document(std::string_view text, std::string source, std::size_t most_values = DocumentSize().values);

    const Item& root() const { return root_; }

    [[noreturn]] void fail(std::size_t offset, std::string_view cause) const;
    [[noreturn]] void fail(const Item& item, std::string_view cause) const { fail(item.offset, cause); }

    /// Fails, saying what `item` should have been and what it is.
    [[noreturn]] void fail_expecting(const Item& item, std::string_view expected) const;

    // Each fails unless `item` is of the right kind.
    const std::vector<Item>& array(const Item& item, std::string_view expected) const;
    const std::string& word(const Item& item, std::string_view expected) const;  ///< a string or a number
    std::string name(const Item& item, std::string_view expected) const;         ///< the same, trimmed
    int integer(const Item& item, std::string_view expected, int low) const;

    /// Fails unless `item` is an object with only these keys, each at most once. Their case is ignored.
    void require_keys(const Item& item, const std::vector<std::string>& keys, std::string_view noun) const;

    /// Runs `read`, and gives any InputError that it throws the place of `item`.
    template <class Read>
    auto at(const Item& item, Read read) const {
        try {
            return read();
        } catch (const InputError& error) {
            fail(item, error.what());
        }
    }

private:
    std::string_view text_;
    std::string source_;
    Item root_;
};

}  // namespace precept::detail
