// A study, or a sweep of one setting, in each of the forms that it is reported in.
#pragma once

#include <precept/engine/io/files/json.hpp>
#include <precept/engine/search/balance/study.hpp>

#include <string>
#include <vector>

namespace precept::cli {

/// A study for each of some values of a setting.
struct Sweep {
    struct Row {
        int value = 0;
        Study study;
    };

    std::string setting;
    std::vector<Row> rows = {};

    /// The row whose seats' shares are nearest to each other. Null if no game was played.
    const Row* fairest() const;
};

/// A few sentences that say what the figures show, and no more than their intervals allow.
std::vector<std::string> conclusions(const Game& game, const Study& study);

/// The actions, or cells, that were never chosen or chosen far less often than the rest. The least used come first.
std::vector<Study::Use> seldom_used(const std::vector<Study::Use>& uses);

std::string report_text(const Game& game, const Study& study);
std::string report_text(const Game& game, const Sweep& sweep);

detail::Json report_json(const Game& game, const Study& study);
detail::Json report_json(const Game& game, const Sweep& sweep);

/// One HTML file, which needs no other and runs no script.
std::string report_page(const Game& game, const Study& study);
std::string report_page(const Game& game, const Sweep& sweep);

}  // namespace precept::cli
