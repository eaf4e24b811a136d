#pragma once

#include <precept/engine/mirror/values/position.hpp>

#include <string>

namespace precept::detail {

/// The text of nodes and edges in one of the two file formats, with everything from the rules escaped.
class Markup {
public:
    /// By the ending of a file's name. Throws InputError if it is not known.
    explicit Markup(const std::string& path);

    bool is_json() const { return is_json_; }

    /// A string literal.
    std::string quoted(const std::string& text) const;

    /// In JSON, an object's members without its braces; in Graphviz, a node's attributes with their brackets.
    std::string node(const Position& position) const;

    /// All that comes before the first node, which in JSON is the value of `key`.
    std::string opening(const Game& game, std::string_view key) const;

private:
    bool is_json_;
};

}  // namespace precept::detail
