#include "server/http/tls.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <cstring>

#include "base/base.hpp"

namespace grader::server::http {
namespace {

std::string first_tls_error() {
    const unsigned long error = ERR_get_error();
    ERR_clear_error();
    if (ERR_SYSTEM_ERROR(error)) return std::strerror(ERR_GET_REASON(error));
    const char* reason = ERR_reason_error_string(error);
    return reason != nullptr ? reason : "unknown error";
}

}  // namespace

TlsContext::TlsContext(const std::filesystem::path& certificate, const std::filesystem::path& key)
    : context_(SSL_CTX_new(TLS_server_method()), SSL_CTX_free) {
    if (certificate.empty() || key.empty())
        throw InputError(certificate.empty() ? key : certificate,
                         "HTTPS needs both a certificate and its key");
    SSL_CTX* context = context_.get();
    if (context == nullptr) throw std::runtime_error("cannot start TLS: " + first_tls_error());
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_CIPHER_SERVER_PREFERENCE);
    SSL_CTX_set_mode(context, SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER | SSL_MODE_RELEASE_BUFFERS);
    // The session cache is off, because clients resume their sessions with tickets, which cost the server no
    // memory.
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    // Without this callback, OpenSSL would ask on the terminal for the passphrase of an encrypted key.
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

TlsSession::TlsSession(const TlsContext& context, int socket)
    : session_(SSL_new(context.context_.get()), SSL_free) {
    if (!session_ || SSL_set_fd(session_.get(), socket) != 1) throw std::bad_alloc();
}

Transfer TlsSession::handshake() {
    ERR_clear_error();
    return transfer_of(SSL_accept(session_.get()));
}

Transfer TlsSession::read(std::span<char> buffer) {
    ERR_clear_error();
    return transfer_of(SSL_read(session_.get(), buffer.data(), static_cast<int>(buffer.size())));
}

Transfer TlsSession::write(std::string_view bytes) {
    ERR_clear_error();
    return transfer_of(SSL_write(session_.get(), bytes.data(), static_cast<int>(bytes.size())));
}

void TlsSession::send_close_notify() {
    SSL_shutdown(session_.get());
}

Transfer TlsSession::transfer_of(int result) const {
    if (result > 0) return {static_cast<std::size_t>(result)};
    switch (SSL_get_error(session_.get(), result)) {
        case SSL_ERROR_WANT_READ: return {0, IoStatus::needs_input};
        case SSL_ERROR_WANT_WRITE: return {0, IoStatus::needs_room};
        default: return {0, IoStatus::ended};
    }
}

}  // namespace grader::server::http
