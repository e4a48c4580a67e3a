#include "server/http/listener.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/tcp.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "base/base.hpp"
#include "base/text.hpp"

namespace grader::server::http {
namespace {

std::string ip_of(const sockaddr* address) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    if (address->sa_family == AF_INET) {
        ::inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(address)->sin_addr, text.data(),
                    text.size());
    } else {
        const in6_addr& ip = reinterpret_cast<const sockaddr_in6*>(address)->sin6_addr;
        const bool is_v4 = IN6_IS_ADDR_V4MAPPED(&ip);
        ::inet_ntop(is_v4 ? AF_INET : AF_INET6, &ip.s6_addr[is_v4 ? 12 : 0], text.data(), text.size());
    }
    return text.data();
}

/// Returns a listening socket, or an empty Fd with errno set.
Fd try_listen(const addrinfo& address) {
    Fd socket(::socket(address.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    if (!socket) return socket;
    const auto set = [&](int level, int option, int value) {
        ::setsockopt(socket.get(), level, option, &value, sizeof value);
    };
    set(SOL_SOCKET, SO_REUSEADDR, 1);
    if (address.ai_family == AF_INET6) set(IPPROTO_IPV6, IPV6_V6ONLY, 0);
    // Accepted sockets inherit these options. The keep-alive probes detect a client, such as a laptop, that
    // left the network without closing its connection.
    set(IPPROTO_TCP, TCP_NODELAY, 1);
    set(SOL_SOCKET, SO_KEEPALIVE, 1);
    set(IPPROTO_TCP, TCP_KEEPIDLE, 60);
    set(IPPROTO_TCP, TCP_KEEPINTVL, 15);
    set(IPPROTO_TCP, TCP_USER_TIMEOUT, 120'000);
    if (::bind(socket.get(), address.ai_addr, address.ai_addrlen) < 0 ||
        ::listen(socket.get(), SOMAXCONN) < 0)
        return {};
    return socket;
}

const char* advice_for(int error) {
    switch (error) {
        case EADDRINUSE: return "stop the program that has this port, or choose another port";
        case EACCES: return "choose a port from 1024 up";
        default: return "give one of this machine's addresses, or :PORT for them all";
    }
}

Fd listen_on(const Address& address) {
    const auto refusal = [&](const char* reason, int error) {
        return InputError("", fmt::format("cannot listen on {}: {}", authority_of(address), reason),
                          advice_for(error));
    };
    addrinfo hints{};
    hints.ai_flags = AI_PASSIVE | AI_NUMERICSERV;
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* found = nullptr;
    const bool is_everywhere = address.host.empty();
    const int failure = ::getaddrinfo(is_everywhere ? nullptr : address.host.c_str(),
                                      std::to_string(address.port).c_str(), &hints, &found);
    if (failure != 0) throw refusal(::gai_strerror(failure), 0);
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, ::freeaddrinfo);

    // To listen on every interface, IPv6 is tried first, because an IPv6 socket also accepts IPv4. For a host
    // name, IPv4 is tried first, because every client supports IPv4.
    int error = EAFNOSUPPORT;
    for (const int family : {is_everywhere ? AF_INET6 : AF_INET, is_everywhere ? AF_INET : AF_INET6}) {
        for (const addrinfo* each = found; each != nullptr && error != EADDRINUSE; each = each->ai_next) {
            if (each->ai_family != family) continue;
            if (Fd socket = try_listen(*each)) return socket;
            error = errno;
        }
    }
    throw refusal(std::strerror(error), error);
}

/// Returns the machine's addresses, except loopback and the link-local addresses, which no URL can name.
std::vector<std::string> interface_addresses(int family) {
    std::vector<std::string> ips;
    ifaddrs* all = nullptr;
    if (::getifaddrs(&all) < 0) return ips;
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(all, ::freeifaddrs);
    for (const ifaddrs* each = all; each != nullptr; each = each->ifa_next) {
        if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != family) continue;
        if ((each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) continue;
        if (std::string ip = ip_of(each->ifa_addr); !ip.starts_with("fe80:")) ips.push_back(std::move(ip));
    }
    return ips;
}

}  // namespace

Listener::Listener(const Address& address) : socket_(listen_on(address)), given_host_(address.host) {
    // A sockaddr_in6 is also large enough for an IPv4 address, and both kinds keep the port at the same
    // offset.
    sockaddr_in6 own{};
    socklen_t length = sizeof own;
    checked(::getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&own), &length),
            "cannot read the server's port");
    ip_ = ip_of(reinterpret_cast<sockaddr*>(&own));
    port_ = ntohs(own.sin6_port);
}

Accepted accept_from(int listening_socket) {
    sockaddr_storage storage{};
    auto* peer = reinterpret_cast<sockaddr*>(&storage);
    socklen_t length = sizeof storage;
    Fd socket(::accept4(listening_socket, peer, &length, SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (!socket) return {};
    return {std::move(socket), ip_of(peer)};
}

bool Listener::is_loopback() const {
    return ip_.starts_with("127.") || ip_ == "::1";
}

std::vector<std::string> Listener::hosts() const {
    if (ip_ != "0.0.0.0" && ip_ != "::") return {given_host_};
    std::vector<std::string> all = interface_addresses(AF_INET);
    if (ip_ == "::") std::ranges::move(interface_addresses(AF_INET6), std::back_inserter(all));
    all.emplace_back("127.0.0.1");
    return all;
}

std::string authority_of(const Address& address) {
    const std::string host = contains(address.host, ":") ? "[" + address.host + "]" : address.host;
    return fmt::format("{}:{}", host, address.port);
}

}  // namespace grader::server::http
