#pragma once

#include <fmt/format.h>

#include "frame/command.hpp"

// The cost of a Plan or a Validation, which is whole unless the task's metric makes it otherwise.
namespace precept::cli {

Json cost_json(const auto& priced) { return priced.real_cost ? Json(*priced.real_cost) : Json(priced.cost); }

std::string cost_text(const auto& priced) {
    return priced.real_cost ? fmt::format("{}", *priced.real_cost) : std::to_string(priced.cost);
}

}  // namespace precept::cli
