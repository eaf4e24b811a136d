#pragma once

#include "web/api.hpp"

#include <memory>
#include <optional>

namespace precept::cli {

/// Serves the page and its questions on 127.0.0.1, to that page alone.
class WebServer {
public:
    explicit WebServer(const ServeOptions& options);
    ~WebServer();

    /// Takes a port, or any free one for 0. Returns the port, or nothing if it cannot be had.
    std::optional<int> bind(int port);

    /// Answers requests until the process ends.
    void run();

private:
    class Http;
    std::unique_ptr<Http> http_;
};

}  // namespace precept::cli
