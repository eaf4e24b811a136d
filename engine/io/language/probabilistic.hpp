#pragma once

#include <precept/engine/io/language/source.hpp>
#include <precept/rules/model/syntax.hpp>

#include <span>

namespace precept::detail {

/// Rewrites PPDDL's `(probabilistic P EFFECT...)` in a game. An action that has it then only notes its arguments, and a
/// `:chance` is added for each way in which the effect can turn out. Throws an InputError with the place.
void rewrite_probabilistic_effects(Syntax& syntax, std::span<const Source> sources);

}  // namespace precept::detail
