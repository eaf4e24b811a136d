#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace precept::cli {

inline constexpr std::size_t largest_head = 64 << 10;

/// An HTTP request on its way in. It finds where the request ends, and leaves what it means to httplib.
class Arrival {
public:
    void add(std::string_view bytes);

    /// Whether there is nothing more to wait for. A body that is too large to be accepted is not waited for.
    bool is_whole() const { return body_bytes_ && unread_.size() >= *body_bytes_; }
    bool has_begun() const { return head_bytes_ > 0 || !unread_.empty(); }
    bool has_oversized_head() const { return head_bytes_ + (body_bytes_ ? 0 : unread_.size()) > largest_head; }

    /// True once, if the client has sent its head and waits to be asked for the body.
    bool take_wish_to_continue();

    /// The request so far, with only the headers that the server reads.
    std::string text() const;

private:
    void add_line(std::string_view line);

    std::string head_;
    std::string unread_;
    std::size_t head_bytes_ = 0;
    std::size_t stated_length_ = 0;
    std::optional<std::size_t> body_bytes_;  // known once the head has ended
    bool wishes_to_continue_ = false;
};

}  // namespace precept::cli
