#include "server/http/tls.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

#include <array>
#include <cstring>

#include "base/base.hpp"

namespace grader::server::http {
namespace {

class TlsTransport final : public Transport {
public:
    TlsTransport(SSL_CTX* context, int socket) : session_(SSL_new(context), SSL_free), socket_(socket) {
        if (!session_ || SSL_set_fd(session_.get(), socket) != 1) throw std::bad_alloc();
        SSL_set_accept_state(session_.get());
    }

    Transfer read(std::span<char> buffer) override {
        if (!has_begun_) {
            char first = 0;
            const ssize_t count = ::recv(socket_, &first, 1, MSG_PEEK);
            if (count <= 0)
                return {0, count < 0 && errno == EAGAIN ? IoStatus::needs_input : IoStatus::ended};
            if (first != SSL3_RT_HANDSHAKE) return {0, IoStatus::not_tls};
            has_begun_ = true;
        }
        ERR_clear_error();
        return outcome(SSL_read(session_.get(), buffer.data(), static_cast<int>(buffer.size())));
    }

    /// Small pieces are joined, or each would be a record and a packet of its own.
    Transfer write(std::span<const std::string_view> pieces) override {
        std::array<char, SSL3_RT_MAX_PLAIN_LENGTH> joined;
        std::string_view record = pieces.front().substr(0, joined.size());
        if (record.size() < joined.size()) {
            std::size_t size = 0;
            for (const std::string_view piece : pieces)
                size += piece.copy(joined.data() + size, joined.size() - size);
            record = {joined.data(), size};
        }
        ERR_clear_error();
        return outcome(SSL_write(session_.get(), record.data(), static_cast<int>(record.size())));
    }

    void finish() override {
        SSL_shutdown(session_.get());
        ::shutdown(socket_, SHUT_WR);
    }

    bool is_shaking_hands() const override { return SSL_is_init_finished(session_.get()) == 0; }

private:
    Transfer outcome(int count) const {
        if (count > 0) return {static_cast<std::size_t>(count)};
        switch (SSL_get_error(session_.get(), count)) {
            case SSL_ERROR_WANT_READ: return {0, IoStatus::needs_input};
            case SSL_ERROR_WANT_WRITE: return {0, IoStatus::needs_room};
            default: return {0, IoStatus::ended};
        }
    }

    std::unique_ptr<SSL, void (*)(SSL*)> session_;
    int socket_;
    bool has_begun_ = false;
};

std::string first_tls_error() {
    const unsigned long error = ERR_get_error();
    ERR_clear_error();
    if (ERR_SYSTEM_ERROR(error)) return std::strerror(ERR_GET_REASON(error));
    const char* reason = ERR_reason_error_string(error);
    return reason != nullptr ? reason : "unknown error";
}

}  // namespace

Tls::Tls(const std::filesystem::path& certificate, const std::filesystem::path& key)
    : context_(SSL_CTX_new(TLS_server_method()), SSL_CTX_free) {
    if (certificate.empty() || key.empty())
        throw InputError(certificate.empty() ? key : certificate,
                         "HTTPS needs both a certificate and its key");
    SSL_CTX* context = context_.get();
    if (context == nullptr) throw std::runtime_error("cannot start TLS: " + first_tls_error());
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_CIPHER_SERVER_PREFERENCE);
    SSL_CTX_set_mode(context, SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER | SSL_MODE_RELEASE_BUFFERS);
    // Clients resume by tickets, which cost the server no memory.
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    // OpenSSL would ask for a passphrase on the terminal.
    SSL_CTX_set_default_passwd_cb(context, [](char*, int, int, void*) { return -1; });

    ERR_clear_error();
    if (SSL_CTX_use_certificate_chain_file(context, certificate.c_str()) != 1) {
        throw InputError(certificate, "cannot use this certificate: " + first_tls_error(),
                         "give a PEM file with the server's own certificate first");
    }
    if (SSL_CTX_use_PrivateKey_file(context, key.c_str(), SSL_FILETYPE_PEM) != 1 ||
        SSL_CTX_check_private_key(context) != 1) {
        throw InputError(key, "cannot use this key: " + first_tls_error(),
                         "give the certificate's own key, as a PEM file without a passphrase");
    }
}

std::unique_ptr<Transport> Tls::transport(int socket) const {
    return std::make_unique<TlsTransport>(context_.get(), socket);
}

}  // namespace grader::server::http
