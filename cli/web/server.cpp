#include "web/server.hpp"

#include "web/page.hpp"
#include "web/switchboard.hpp"

#include <precept/engine/support/text.hpp>

#include <httplib.h>

namespace precept::cli {
namespace {

constexpr const char* loopback_address = "127.0.0.1";

/// A request that has arrived, and the response to it, in memory. So httplib never waits, and its timeouts never apply.
/// Nothing here says `override`, since which of these functions httplib asks for depends on its version.
// NOLINTBEGIN(modernize-use-override)
class Exchange : public httplib::Stream {
public:
    explicit Exchange(std::string_view request) : unread_(request) {}

    std::string take_response() { return std::move(response_); }

    ssize_t read(char* into, std::size_t size) {
        const std::size_t count = unread_.copy(into, size);
        unread_.remove_prefix(count);
        return static_cast<ssize_t>(count);
    }

    ssize_t write(const char* from, std::size_t size) {
        response_.append(from, size);
        return static_cast<ssize_t>(size);
    }

    bool is_readable() const { return true; }
    bool is_writable() const { return true; }
    bool wait_readable() const { return true; }
    bool wait_writable() const { return true; }
    time_t duration() const { return 0; }
    void get_remote_ip_and_port(std::string&, int&) const {}
    void get_local_ip_and_port(std::string&, int&) const {}
    socket_t socket() const { return INVALID_SOCKET; }

private:
    std::string_view unread_;
    std::string response_;
};
// NOLINTEND(modernize-use-override)

void send_reply(httplib::Response& response, const Reply& reply) {
    response.status = reply.status;
    response.set_content(reply.body, "application/json");
}

const char* media_type_of(std::string_view name) {
    if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
    if (name.ends_with(".css")) return "text/css; charset=utf-8";
    return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

/// Any port will do, so that the server can be reached through a tunnel: it is the name that DNS rebinding abuses.
bool is_loopback_host(std::string_view host) {
    const std::size_t colon = std::min(host.find(':'), host.size());
    const std::string_view name = host.substr(0, colon);
    const bool has_plain_port = host.find_first_not_of("0123456789", colon + 1) == std::string_view::npos;
    return has_plain_port && (name == loopback_address || name == "localhost");
}

/// Why a request is turned away whatever its body, if it is.
std::optional<Reply> objection_to(const httplib::Request& request) {
    const std::string host = detail::lowered(request.get_header_value("Host"));
    if (request.get_header_value_count("Host") != 1 || !is_loopback_host(host))
        return Reply::error(403, "this server answers only to 127.0.0.1 and localhost");
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
        return Reply::error(403, "this server answers only its own page");
    if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
    if (request.method != "POST") return Reply::error(405, "only GET and POST are answered");

    // Another site's form cannot send this type.
    if (!request.get_header_value("Content-Type").starts_with("application/json"))
        return Reply::error(415, "a question must be sent as application/json");
    if (request.has_header("Content-Encoding")) return Reply::error(415, "a question must not be compressed");
    if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding"))
        return Reply::error(411, "a question must state its length");
    const std::optional<int> length = detail::integer_in(request.get_header_value("Content-Length"));
    if (!length || static_cast<std::size_t>(*length) > largest_question)
        return Reply::error(413, "a question may have at most " + std::to_string(largest_question) + " bytes");
    return std::nullopt;
}

}  // namespace

class WebServer::Http : public httplib::Server {
public:
    explicit Http(const ServeOptions& options) : api_(options) {
        set_tcp_nodelay(true);
        // The default would also let a second program listen on the same port.
        set_socket_options([](socket_t listener) {
            const int yes = 1;
            setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        set_default_headers({{"Content-Security-Policy",
                              "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                              "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
                              "require-trusted-types-for 'script'"},
                             {"X-Content-Type-Options", "nosniff"},
                             {"Cross-Origin-Resource-Policy", "same-origin"},
                             {"Cache-Control", "no-store"}});
        set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
            return answer_from_head(request, response) ? HandlerResponse::Handled : HandlerResponse::Unhandled;
        });
        Post(R"(/api/(\w{1,20}))", [this](const httplib::Request& request, httplib::Response& response) {
            send_reply(response, api_.answer(request.matches.str(1), request.body));
        });
    }

    /// httplib listens with a backlog of five, and a page asks for all its files at once.
    void widen_backlog() { ::listen(svr_sock_, SOMAXCONN); }

    void run() {
        run_switchboard(svr_sock_, [this](const std::string& request) {
            Exchange exchange(request);
            process_one_request(exchange, [](httplib::Request&) {});
            return exchange.take_response();
        });
    }

private:
    /// Answers everything but a well-formed POST. A path is only ever compared with the embedded names.
    bool answer_from_head(const httplib::Request& request, httplib::Response& response) {
        std::optional<Reply> reply = objection_to(request);
        if (!reply && request.method == "POST") return false;
        if (!reply && request.path == "/api/games") reply = api_.list_games();
        for (const PageFile& file : page_files()) {
            if (reply || (request.path == "/" ? "/index.html" : request.path) != "/" + std::string(file.name)) continue;
            response.set_content(file.text.data(), file.text.size(), media_type_of(file.name));
            return true;
        }
        send_reply(response, reply.value_or(Reply::error(404, "there is no such page")));
        return true;
    }

    /// Later versions of httplib also want the two addresses, which nothing here reads.
    template <class Prepare>
    bool process_one_request(httplib::Stream& stream, Prepare prepare) {
        bool closed = false;
        if constexpr (requires { this->process_request(stream, true, closed, prepare); })
            return process_request(stream, true, closed, prepare);
        else
            return process_request(stream, loopback_address, 0, loopback_address, 0, true, closed, prepare);
    }

    WebApi api_;
};

WebServer::WebServer(const ServeOptions& options) : http_(std::make_unique<Http>(options)) {}
WebServer::~WebServer() = default;

std::optional<int> WebServer::bind(int port) {
    if (port == 0)
        port = http_->bind_to_any_port(loopback_address);
    else if (!http_->bind_to_port(loopback_address, port))
        port = -1;
    if (port < 0) return std::nullopt;
    http_->widen_backlog();
    return port;
}

void WebServer::run() { http_->run(); }

}  // namespace precept::cli
