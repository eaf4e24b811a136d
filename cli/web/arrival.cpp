#include "web/arrival.hpp"

#include "web/api.hpp"

#include <precept/engine/support/text.hpp>

#include <algorithm>
#include <utility>

namespace precept::cli {
namespace {

/// httplib sees no other header. It refuses any that passes 8 KiB, as the cookies of other programs on localhost can,
/// and Range and Accept-Encoding would let a small request cause much work.
constexpr std::string_view headers_read[] = {"host",           "origin",           "content-type",
                                             "content-length", "content-encoding", "transfer-encoding"};

}  // namespace

void Arrival::add(std::string_view bytes) {
    std::size_t line = 0;
    const std::size_t searched = unread_.size();
    unread_ += bytes;
    for (std::size_t end = searched; !body_bytes_ && (end = unread_.find('\n', end)) != std::string::npos; line = ++end)
        add_line(std::string_view(unread_).substr(line, end + 1 - line));
    head_bytes_ += line;
    unread_.erase(0, line);
}

void Arrival::add_line(std::string_view line) {
    const std::size_t colon = line.find(':');
    const std::string name = detail::lowered(line.substr(0, colon));
    const std::string_view value = colon == std::string_view::npos ? "" : detail::trimmed(line.substr(colon + 1));
    const bool is_last = line == "\r\n" || line == "\n";
    if (head_.empty() || is_last || std::ranges::count(headers_read, name) > 0) head_ += line;

    if (name == "content-length") stated_length_ = static_cast<std::size_t>(detail::integer_in(value).value_or(0));
    if (name == "expect") wishes_to_continue_ = detail::lowered(value) == "100-continue";
    if (is_last) body_bytes_ = stated_length_ <= largest_question ? stated_length_ : 0;
}

bool Arrival::take_wish_to_continue() { return body_bytes_ && std::exchange(wishes_to_continue_, false); }

std::string Arrival::text() const { return head_ + unread_.substr(0, body_bytes_.value_or(0)); }

}  // namespace precept::cli
