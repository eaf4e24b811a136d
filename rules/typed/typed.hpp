#pragma once

// The compile-time layer: positions are types, and the compiler checks every move.

// These come first because compilers list the chain of includes that led to them in each error.
#include <precept/rules/typed/errors.hpp>  // IWYU pragma: export
#include <precept/rules/typed/play.hpp>    // IWYU pragma: export
#include <precept/rules/typed/proofs.hpp>  // IWYU pragma: export

#include <precept/rules/typed/arrangement.hpp>  // IWYU pragma: export
#include <precept/rules/typed/planning.hpp>     // IWYU pragma: export
#include <precept/rules/typed/position.hpp>     // IWYU pragma: export
#include <precept/rules/typed/questions.hpp>    // IWYU pragma: export
#include <precept/rules/typed/tree.hpp>         // IWYU pragma: export
#include <precept/rules/typed/typestate.hpp>    // IWYU pragma: export

// Stand-ins for the functions of <precept/known.hpp>, which are better matches once it is included.
namespace precept {

template <class Typed, class... More>
    requires TypedPosition<Typed> || requires { typename Typed::Needs; }
NeedsHeader<"<precept/known.hpp>"> value_of(const Typed&, const More&...);

}  // namespace precept
