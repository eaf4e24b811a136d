#pragma once

#include <span>
#include <string_view>

namespace precept::cli {

struct PageFile {
    std::string_view name;
    std::string_view text;
};

/// The files of page/, which the build embeds.
std::span<const PageFile> page_files();

}  // namespace precept::cli
