// Only tls.cpp sees OpenSSL. It works on the socket itself: Asio's stream would add some 70 KiB of buffers to
// each idle connection.
#pragma once

#include <filesystem>

#include "server/http/transport.hpp"

struct ssl_ctx_st;

namespace grader::server::http {

class Tls {
public:
    /// From PEM files. Throws InputError.
    Tls(const std::filesystem::path& certificate, const std::filesystem::path& key);

    /// The handshake happens as it is read.
    std::unique_ptr<Transport> transport(int socket) const;

private:
    std::shared_ptr<ssl_ctx_st> context_;
};

}  // namespace grader::server::http
