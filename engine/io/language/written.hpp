#pragma once

#include <precept/engine/io/language/source.hpp>
#include <precept/rules/model/syntax.hpp>

#include <functional>
#include <string>
#include <vector>

namespace precept::detail {

struct RulesFile {
    std::string name;  // as messages should give it
    std::string text;
    std::string path = {};  // `-` for standard input; empty if it is no file, and so may not name files as bases
};

/// Rules as they were written, which every choice of settings shares.
struct Written {
    Syntax syntax;                      // of the whole game, with all that it inherits
    std::vector<RulesFile> files = {};  // by Form::source, so the game's own is last; none if it was declared in C++

    std::vector<Source> sources() const;
};

/// The bases that can be named without a path.
struct BundledBases {
    std::vector<std::string> names;
    std::function<RulesFile(const std::string& name)> file;
};

/// Reads a game, and everything that it extends. Throws an InputError with the place if a base is missing or part of a
/// cycle, or if an edit does not apply.
Written read_game(RulesFile file, const BundledBases& bundled);

}  // namespace precept::detail
