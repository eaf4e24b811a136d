// How shares of the points are written.
#pragma once

#include <precept/engine/io/files/json.hpp>
#include <precept/engine/search/balance/series.hpp>

#include <fmt/format.h>

#include <string>
#include <vector>

namespace precept::cli {

inline std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }
inline std::string interval_text(const Share& share) { return percent(share.low) + " to " + percent(share.high); }
inline detail::Json interval_json(const Share& share) { return std::vector{share.low, share.high}; }

/// Sets `key` to the means, and "intervals" to a pair for each.
inline detail::Json with_shares(detail::Json object, std::string_view key, const std::vector<Share>& shares) {
    detail::Json means = detail::Json::array();
    detail::Json intervals = detail::Json::array();
    for (const Share& share : shares) {
        means.push(share.mean);
        intervals.push(interval_json(share));
    }
    return object.set(key, means).set("intervals", intervals);
}

}  // namespace precept::cli
