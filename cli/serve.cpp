#include "frame/command.hpp"
#include "thinking.hpp"
#include "web/server.hpp"

namespace precept::cli {
namespace {

constexpr int standard_port = 8377;

Exit run_serve(Call& call) {
    ServeOptions options{
        .thinking = thinking_limits(call), .unchecked = call.has("--unchecked"), .seed = call.natural("--seed")};
    for (const char* name : {"GAME", "--set", "--position", "--fen", "--moves", "--game"})
        if (call.has(name)) options.opening = call.match();
    const std::optional<std::int64_t> wanted = call.integer("--port", 0, 65535);

    WebServer server(options);
    std::optional<int> port = server.bind(static_cast<int>(wanted.value_or(standard_port)));
    if (!port && !wanted) port = server.bind(0);
    if (!port) throw InputError("cannot listen on that port: it is in use, or not allowed. Try --port 0");

    const std::string url = "http://127.0.0.1:" + std::to_string(*port) + "/";
    call.print(call.json() ? Json::object({{"url", url}}).compact() + "\n"
                           : "Open " + url + " in a browser. Ctrl-C stops the server.\n");
    server.run();
    return Exit::done;
}

const Registration serve_command(
    {.name = "serve",
     .summary = "Play and explore trees in a browser",
     .section = Section::play,
     .subject = Subject::optional_position,
     .arguments = {{"--port N", "Where to listen; 0 for any free port. By default 8377, if it is free"},
                   {"--seed N", "Give the same moves the same dice and random choices each time"}},
     .example = "serve frog",
     .interactive = true,
     .run = run_serve});

}  // namespace
}  // namespace precept::cli
