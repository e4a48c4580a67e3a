// This file lets the server hand an accepted socket to the code that serves it.
#pragma once

#include <memory>
#include <optional>

#include "server/http/connection_manager.hpp"
#include "server/http/listener.hpp"
#include "server/http/server.hpp"
#include "server/http/tls.hpp"

namespace grader::server::http {

class Loop;

/// Holds what all the connections of one server share.
struct ServerContext {
    ServerLimits limits;
    std::optional<TlsContext> tls;
    ConnectionManager connections;
    Handler handler{};
};

/// Starts to serve a new connection on `loop`, and returns at once. `context` must last until the loop stops.
void start_connection(ServerContext& context, std::shared_ptr<Loop> loop, Accepted accepted);

}  // namespace grader::server::http
