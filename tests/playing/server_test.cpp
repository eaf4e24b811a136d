#include "running.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <cstdio>
#include <fstream>

namespace {

/// A server of the test's own, on a free port.
class Served {
public:
    Served() {
        program_.until("http://127.0.0.1:");
        port = std::stoi(program_.until("/"));
        host = "127.0.0.1:" + std::to_string(port);
    }

    /// Sends bytes as they are, and returns all that comes back.
    std::string exchange(const std::string& request) const {
        const int connection = socket(AF_INET, SOCK_STREAM, 0);
        sockaddr_in address = {};
        address.sin_family = AF_INET;
        address.sin_port = htons(static_cast<std::uint16_t>(port));
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        REQUIRE(connect(connection, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0);
        send(connection, request.data(), request.size(), MSG_NOSIGNAL);
        std::string response;
        char bytes[4096];
        for (ssize_t count = 0; (count = read(connection, bytes, sizeof bytes)) > 0;) response.append(bytes, count);
        close(connection);
        return response;
    }

    std::string get(const std::string& path, const std::string& headers = "") const {
        return exchange("GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\n" + headers + "\r\n");
    }

    std::string post_request(const std::string& body, const std::string& headers = json_type) const {
        return "POST /api/view HTTP/1.1\r\nHost: " + host + "\r\nContent-Length: " + std::to_string(body.size()) +
               "\r\n" + headers + "\r\n" + body;
    }

    std::string post(const std::string& body, const std::string& headers = json_type) const {
        return exchange(post_request(body, headers));
    }

    inline static const std::string json_type = "Content-Type: application/json\r\n";
    int port = 0;
    std::string host;

private:
    Running program_{{"serve", "--port", "0"}};
};

int status_in(const std::string& response) { return response.size() > 12 ? std::stoi(response.substr(9, 3)) : 0; }

const std::string frog_question = R"({"game": "frog", "moves": []})";

}  // namespace

TEST_CASE("the page is served from the program, under a policy that allows nothing from elsewhere") {
    const Served server;
    const std::string page = server.get("/?game=frog");
    CHECK(page == holding("<title>Precept</title>"));
    CHECK(page == holding("Content-Security-Policy: default-src 'none'; script-src 'self';"));
    CHECK(server.get("/main.js") == holding("Content-Type: text/javascript"));
    CHECK(server.post(frog_question) == holding("a1a2"));
    for (const char* path : {"/CMakeLists.txt", "/../page/main.js", "/games/nim.pddl"})
        CHECK(status_in(server.get(path)) == 404);
}

TEST_CASE("the server listens on loopback alone, and shares its port with nobody") {
    const Served server;
    char port[8];
    std::snprintf(port, sizeof port, ":%04X", server.port);
    std::vector<std::string> listening;
    std::ifstream sockets("/proc/net/tcp");
    for (std::string slot, local, remote, state, rest;
         sockets >> slot >> local >> remote >> state && getline(sockets, rest);)
        if (state == "0A" && local.ends_with(port)) listening.push_back(local.substr(0, 8));
    CHECK(listening == std::vector<std::string>{"0100007F"});

    Running second({"serve", "--port", std::to_string(server.port)});
    second.until("in use");
    CHECK(second.status() == 2);
}

TEST_CASE("a setting with no game is not dropped in silence") {
    Running server({"serve", "--port", "0", "--set", "size=5"});
    server.until("GAME");
    CHECK(server.status() == 2);
}

TEST_CASE("a foreign Host or Origin is refused") {
    const Served server;
    const auto with_host = [&](const std::string& host) {
        return status_in(server.exchange("GET / HTTP/1.1\r\nHost: " + host + "\r\n\r\n"));
    };
    CHECK(with_host("localhost:" + std::to_string(server.port)) == 200);
    for (const char* host : {"other.test", "localhost.other.test", "127.0.0.1:1@other.test", ""})
        CHECK(with_host(host) == 403);

    const auto with_origin = [&](const std::string& origin) {
        return status_in(server.post(frog_question, Served::json_type + "Origin: " + origin + "\r\n"));
    };
    CHECK(with_origin("http://" + server.host) == 200);
    for (const char* origin : {"http://other.test", "http://127.0.0.1:1", "null"}) CHECK(with_origin(origin) == 403);
    CHECK(status_in(server.post(frog_question, "Content-Type: text/plain\r\n")) == 415);
}

TEST_CASE("the body of a refused request is not taken for another request") {
    const Served server;
    const std::string response = server.post(server.post_request(frog_question), "Origin: http://other.test\r\n");
    CHECK(status_in(response) == 403);
    CHECK(response.find("a1a2") == std::string::npos);
}

TEST_CASE("a request's size is bounded however it is sent, and the server lives on") {
    const Served server;
    CHECK(status_in(server.post(frog_question + std::string(1 << 20, ' '))) == 413);
    CHECK(status_in(server.post(frog_question, Served::json_type + "Transfer-Encoding: chunked\r\n")) == 411);
    CHECK(status_in(server.post(frog_question, Served::json_type + "Content-Encoding: gzip\r\n")) == 415);

    std::string headers;
    std::string ranges = "Range: bytes=0-";
    for (int i = 0; i < 10'000; ++i) headers += "Padding: more\r\n";
    for (int i = 0; i < 2'000; ++i) ranges += ",0-";
    CHECK(status_in(server.get("/", headers)) != 200);
    CHECK(server.get("/", ranges + "\r\n") == server.get("/"));
    CHECK(status_in(server.get("/" + std::string(8'000, 'a'))) == 404);
    CHECK(status_in(server.exchange("nonsense\r\n\r\n")) == 400);
    CHECK(status_in(server.post(frog_question)) == 200);
}
