#pragma once

#include <precept/engine/io/language/source.hpp>
#include <precept/rules/model/syntax.hpp>

#include <span>

namespace precept::detail {

/// Rewrites each action of a game that has PPDDL's `(probabilistic P EFFECT...)` effects, as one that only notes its
/// arguments and a `:chance` for each way in which its effect can turn out. Throws an InputError with the place.
void rewrite_probabilistic_effects(Syntax& syntax, std::span<const Source> sources);

}  // namespace precept::detail
