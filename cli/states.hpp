#pragma once

#include <precept/engine/search/states/states.hpp>

#include "frame/command.hpp"

// `tree` shows these too, when it finds that the tree is infinite.

namespace precept::cli {

Json states_json(const States& states);
std::string states_text(const States& states);

}  // namespace precept::cli
