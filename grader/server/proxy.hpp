// This file lets the server work behind a reverse proxy.
#pragma once

#include <string>

#include "server/http/http.hpp"

namespace grader::server {

struct ProxyOptions {
    /// This is the path under which browsers see the server, such as "/judge". It is empty for the root.
    std::string base_path{};
    /// Only a request from this IP address is believed in what it says of its client. It is empty without a
    /// proxy.
    std::string address{};
    /// This header has the name of the user whom the proxy has logged in. It is empty unless the proxy does
    /// that.
    std::string login_header{};
};

/// Returns the options in their plain forms. Throws InputError.
ProxyOptions checked_proxy_options(const ProxyOptions& typed);

/// Makes the request look as it did to the proxy: with the base path, which a proxy may have taken off, and
/// with the client's address, host and user.
void take_from_proxy(const ProxyOptions& proxy, http::Request& request);

}  // namespace grader::server
