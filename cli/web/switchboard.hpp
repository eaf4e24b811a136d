#pragma once

#include <functional>
#include <string>

namespace precept::cli {

/// Gives the bytes of the response to the bytes of an HTTP request. Several threads may call it at once.
using Respond = std::function<std::string(const std::string& request)>;

/// Serves the connections to a listening socket until the process ends, one request on each.
///
/// This thread does all the waiting for clients, so one that is idle or slow holds up no other. Only a whole request is
/// given a thread, and if none can start it is answered on this one.
[[noreturn]] void run_switchboard(int listener, const Respond& respond);

}  // namespace precept::cli
