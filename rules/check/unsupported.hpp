#pragma once

#include <precept/rules/model/table.hpp>

#include <string_view>

namespace precept::detail::checking {

/// A feature of other languages that is refused by name, and the words that ask for it, each between spaces.
struct ForeignFeature {
    const char* feature;
    const char* words;
    const char* in_a_game = nullptr;  // how a game says it, if one can
};

inline constexpr ForeignFeature unsupported[] = {
    {"chance", " :random :dice :non-deterministic chance random probabilistic oneof ", "a (:chance NAME ...) section"},
    {"hidden information",
     " :hidden :hidden-information :private :sees :observe :sensor :contingent :partial-observability hidden sees "
     "observe unknown ",
     "a (:secret ...) section"},
    {"simultaneous moves", " :simultaneous :simultaneous-moves simultaneous ",
     "moves in turn that the others do not see, with :seen-as"},
    {"durative actions",
     " :durative-action :durative-actions :duration :duration-inequalities :continuous-effects total-time "},
    {"timed initial literals", " :timed-initial-literals "},
    {"processes and events", " :process :event :time "},
    {"preferences", " :preferences preference is-violated "},
    {"trajectory constraints", " :constraints always sometime at-most-once sometime-after sometime-before "},
    {"PDDL 1.2", " :vars :axiom :expansion :extends :safety in-package "},
};

/// The unsupported feature that `word` asks for, or nothing.
constexpr std::string_view unsupported_feature(std::string_view word) {
    Text spaced;
    spaced << ' ' << word << ' ';
    for (const ForeignFeature& entry : unsupported)
        if (std::string_view(entry.words).find(view(spaced)) != std::string_view::npos) return entry.feature;
    return {};
}

}  // namespace precept::detail::checking
