#include "support/client_socket.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace grader::testing {

ClientSocket::ClientSocket(std::uint16_t port, const ClientOptions& options)
    : fd_(checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "cannot open a socket")),
      patience_(options.patience) {
    const sockaddr_in server{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    checked(::connect(fd(), reinterpret_cast<const sockaddr*>(&server), sizeof server), "cannot connect");
    const int yes = 1;
    ::setsockopt(fd(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    ::fcntl(fd(), F_SETFL, O_NONBLOCK);
    if (!options.certificate.empty()) start_tls(options.certificate);
}

void ClientSocket::start_tls(const std::filesystem::path& certificate) {
    // OpenSSL writes without MSG_NOSIGNAL, so a closed connection would otherwise kill the test.
    std::signal(SIGPIPE, SIG_IGN);
    const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
    if (SSL_CTX_load_verify_file(context.get(), certificate.c_str()) != 1)
        throw std::runtime_error("cannot trust " + certificate.native());
    SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
    tls_.reset(SSL_new(context.get()), SSL_free);
    SSL_set_fd(tls_.get(), fd());
    ERR_clear_error();
    for (int result = SSL_connect(tls_.get()); result != 1; result = SSL_connect(tls_.get())) {
        if (SSL_get_error(tls_.get(), result) != SSL_ERROR_WANT_READ || !wait(POLLIN, patience_))
            throw std::runtime_error("the TLS handshake failed");
    }
}

bool ClientSocket::wait(short events, Duration timeout) const {
    pollfd watched{fd(), events, 0};
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(std::max(timeout, Duration(0)));
    return TEMP_FAILURE_RETRY(::poll(&watched, 1, static_cast<int>(milliseconds.count()))) > 0;
}

void ClientSocket::send(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::size_t size = std::min<std::size_t>(bytes.size(), MiB);
        errno = 0;
        const ssize_t count = tls_ ? SSL_write(tls_.get(), bytes.data(), static_cast<int>(size))
                                   : ::send(fd(), bytes.data(), size, MSG_NOSIGNAL);
        if (count > 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
            continue;
        }
        if (errno != EAGAIN) throw_errno("cannot send");
        if (!wait(POLLOUT, patience_)) throw std::runtime_error("the server does not read");
    }
}

std::optional<std::string> ClientSocket::receive(Duration timeout) {
    std::array<char, 64 * KiB> buffer;
    do {
        if (tls_) ERR_clear_error();
        const ssize_t count = tls_ ? SSL_read(tls_.get(), buffer.data(), buffer.size())
                                   : ::recv(fd(), buffer.data(), buffer.size(), 0);
        if (count > 0) return std::string(buffer.data(), static_cast<std::size_t>(count));
        const bool is_busy = tls_ ? SSL_get_error(tls_.get(), static_cast<int>(count)) == SSL_ERROR_WANT_READ
                                  : count < 0 && errno == EAGAIN;
        if (!is_busy) return "";
    } while (wait(POLLIN, timeout));
    return std::nullopt;
}

void make_certificate(const std::filesystem::path& certificate, const std::filesystem::path& key) {
    const std::shared_ptr<EVP_PKEY> pair(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free);
    const std::shared_ptr<X509> signed_by_itself(X509_new(), X509_free);
    X509* made = signed_by_itself.get();
    X509_set_version(made, X509_VERSION_3);
    ASN1_INTEGER_set(X509_get_serialNumber(made), 1);
    X509_gmtime_adj(X509_getm_notBefore(made), -3600);
    X509_gmtime_adj(X509_getm_notAfter(made), 86400);
    X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_ASC,
                               reinterpret_cast<const unsigned char*>("127.0.0.1"), -1, -1, 0);
    X509_set_issuer_name(made, X509_get_subject_name(made));
    X509_set_pubkey(made, pair.get());
    const std::shared_ptr<X509_EXTENSION> names(
        X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, "IP:127.0.0.1"), X509_EXTENSION_free);
    X509_add_ext(made, names.get(), -1);

    const auto file = [](const std::filesystem::path& path) {
        return std::shared_ptr<BIO>(BIO_new_file(path.c_str(), "w"), BIO_free);
    };
    if (X509_sign(made, pair.get(), EVP_sha256()) == 0 ||
        PEM_write_bio_X509(file(certificate).get(), made) != 1 ||
        PEM_write_bio_PrivateKey(file(key).get(), pair.get(), nullptr, nullptr, 0, nullptr, nullptr) != 1)
        throw std::runtime_error("cannot write " + certificate.native());
}

}  // namespace grader::testing
