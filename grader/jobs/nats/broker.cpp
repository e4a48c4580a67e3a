#include "jobs/nats/broker.hpp"

#include <fmt/core.h>
#include <nats/nats.h>
#include <netdb.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include "base/base.hpp"
#include "base/digest.hpp"
#include "base/display.hpp"
#include "base/log.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace grader::jobs::nats {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds patience_for_an_answer(5000);
/// A wait in libnats cannot be interrupted, so each is kept this short, and the stop token is checked in
/// between.
constexpr milliseconds longest_wait(100);

natsConnection* connection_in(const std::shared_ptr<void>& handle) {
    return static_cast<natsConnection*>(handle.get());
}

/// Returns this thread's last libnats error. The connection's last error is not used, because the next error
/// can overwrite that text while it is being read.
std::string last_fault(natsStatus status) {
    const char* said = nats_GetLastError(nullptr);
    const std::string_view text = said != nullptr ? said : natsStatus_GetText(status);
    // The text starts with a location in libnats's source, which is dropped: "(conn.c:1): ".
    const std::size_t end = text.find("): ");
    return printable_line(end == std::string_view::npos ? text : text.substr(end + 3));
}

void check_nats(natsStatus status) {
    if (status != NATS_OK) throw NoAnswer(last_fault(status));
}

/// Logs each asynchronous error once. The server reports a missing permission only through this callback, and
/// repeats it at every attempt.
void warn_of_refusal(natsConnection* /*connection*/, natsSubscription* /*subscription*/, natsStatus status,
                     void* /*nothing*/) {
    static std::mutex mutex;
    static std::set<std::string> told;
    const std::string text = last_fault(status);
    const std::lock_guard lock(mutex);
    if (told.insert(text.substr(0, 48)).second) log::warning("the queue says: " + text);
}

void set_login(natsOptions* options, const BrokerAddress& address) {
    if (!address.key_file.empty()) {
        check_nats(natsOptions_SetUserCredentialsFromFiles(options, address.key_file.c_str(), nullptr));
    } else if (!address.user.empty()) {
        check_nats(natsOptions_SetUserInfo(options, address.user.c_str(), address.password.c_str()));
    } else if (!address.password.empty()) {
        check_nats(natsOptions_SetToken(options, address.password.c_str()));
    }
    if (!address.needs_tls) return;
    // libnats neither turns TLS on for a tls:// URL nor always verifies the host name, so both are requested
    // here.
    check_nats(natsOptions_SetSecure(options, true));
    check_nats(natsOptions_SetExpectedHostname(options, address.host.c_str()));
    if (!address.authority.empty())
        check_nats(natsOptions_LoadCATrustedCertificates(options, address.authority.c_str()));
}

std::shared_ptr<void> connect_to(const BrokerAddress& address, const std::string& role) {
    natsOptions* options = nullptr;
    check_nats(natsOptions_Create(&options));
    const std::shared_ptr<natsOptions> owner(options, natsOptions_Destroy);
    check_nats(natsOptions_SetURL(options, address.url.c_str()));
    check_nats(natsOptions_SetName(options, ("grader " + role).c_str()));
    check_nats(natsOptions_SetSendAsap(options, true));
    check_nats(natsOptions_SetMaxReconnect(options, -1));
    check_nats(natsOptions_SetReconnectWait(options, 500));
    check_nats(natsOptions_SetPingInterval(options, 10'000));
    check_nats(natsOptions_SetWriteDeadline(options, 30'000));
    check_nats(natsOptions_SetErrorHandler(options, warn_of_refusal, nullptr));
    set_login(options, address);
    natsConnection* connection = nullptr;
    check_nats(natsConnection_Connect(&connection, options));
    return std::shared_ptr<natsConnection>(connection, natsConnection_Destroy);
}

/// Returns whether the host name resolves. libnats gives the same error for an unknown host and for a closed
/// port.
bool has_address(const std::string& host) {
    addrinfo* found = nullptr;
    if (::getaddrinfo(host.c_str(), nullptr, nullptr, &found) != 0) return false;
    ::freeaddrinfo(found);
    return true;
}

const char* remedy_for(std::string_view fault, const std::string& host) {
    if (contains(ascii_lower(fault), "authoriz")) return "give the right --queue-credentials";
    if (contains(fault, "SSL")) return "give --queue-ca, and name the server as its certificate does";
    if (contains(ascii_lower(fault), "secure")) return "give the server a certificate";
    if (!has_address(host)) return "check the host's name, since this machine finds no address for it";
    return "start \"nats-server -js --user NAME --pass PASSWORD\" there";
}

Message letter_from(natsMsg* message) {
    const std::shared_ptr<natsMsg> owner(message, natsMsg_Destroy);
    const char* reply_to = natsMsg_GetReply(message);
    const auto size = static_cast<std::size_t>(natsMsg_GetDataLength(message));
    return {reply_to != nullptr ? reply_to : "",
            size == 0 ? "" : std::string(natsMsg_GetData(message), size)};
}

}  // namespace

std::optional<Message> Subscription::next(Duration patience, const std::stop_token& stop) const {
    const auto end = std::chrono::steady_clock::now() + patience;
    do {
        throw_if_cancelled(stop);
        natsMsg* message = nullptr;
        const natsStatus status = natsSubscription_NextMsg(
            &message, static_cast<natsSubscription*>(handle_.get()), longest_wait.count());
        if (status == NATS_OK) return letter_from(message);
        if (status == NATS_NO_RESPONDERS) return Message{.is_unheard = true};
        if (status != NATS_TIMEOUT) sleep_unless_stopped(longest_wait, stop);
    } while (std::chrono::steady_clock::now() < end);
    return std::nullopt;
}

Broker::Broker(const BrokerAddress& address, const std::string& role)
    : url_(address.url), inbox_(fmt::format("grader.answers.{}.{:016x}.", role, random_number())) {
    try {
        connection_ = connect_to(address, role);
    } catch (const NoAnswer& fault) {
        throw InputError("--queue", fmt::format("cannot use {}: {}", url_, fault.what()),
                         remedy_for(fault.what(), address.host));
    }
}

bool Broker::is_closed() const {
    return natsConnection_Status(connection_in(connection_)) == NATS_CONN_STATUS_CLOSED;
}

std::string Broker::outage() const {
    if (natsConnection_Status(connection_in(connection_)) == NATS_CONN_STATUS_CONNECTED) return "";
    if (is_closed())
        return fmt::format(
            "The queue at {} has turned this grader away. Check its credentials, and start it again.", url_);
    return fmt::format("The queue at {} cannot be reached. Judging goes on when it is back.", url_);
}

std::size_t Broker::piece_size() const {
    const std::int64_t most = natsConnection_GetMaxPayload(connection_in(connection_));
    return std::clamp<std::size_t>(static_cast<std::size_t>(most) / 2, 4 * KiB, 512 * KiB);
}

Subscription Broker::subscribe(const std::string& subject) const {
    natsSubscription* subscription = nullptr;
    check_nats(natsConnection_SubscribeSync(&subscription, connection_in(connection_), subject.c_str()));
    return Subscription(std::shared_ptr<natsSubscription>(subscription, natsSubscription_Destroy));
}

bool Broker::send(const std::string& subject, const char* reply_to, std::string_view body,
                  const Headers& headers) const {
    // During an outage, libnats would buffer the message and send it after reconnecting, when it is stale.
    if (!outage().empty()) return false;
    natsMsg* message = nullptr;
    if (natsMsg_Create(&message, subject.c_str(), reply_to, body.data(), static_cast<int>(body.size())) !=
        NATS_OK)
        return false;
    const std::shared_ptr<natsMsg> owner(message, natsMsg_Destroy);
    for (const auto& [name, value] : headers)
        check_nats(natsMsgHeader_Set(message, name.c_str(), value.c_str()));
    return natsConnection_PublishMsg(connection_in(connection_), message) == NATS_OK;
}

void Broker::post(const std::string& subject, std::string_view body) const {
    send(subject, nullptr, body, {});
}

Message Broker::ask(const std::string& subject, std::string_view body, const std::stop_token& stop,
                    const Headers& headers) const {
    // libnats's request function is not used. It cannot be cancelled, and it matches replies by subject, so
    // it misses a job that JetStream delivers under the job's original subject.
    static std::atomic<std::uint64_t> last_question = 0;
    const std::string inbox = inbox_ + std::to_string(++last_question);
    const Subscription answers = subscribe(inbox);
    if (!send(subject, inbox.c_str(), body, headers)) throw NoAnswer("the queue cannot be reached");
    for (milliseconds waited{}; waited < patience_for_an_answer && outage().empty(); waited += longest_wait) {
        std::optional<Message> answer = answers.next(Duration(), stop);
        if (answer && answer->is_unheard) throw NoAnswer("nobody listens on " + subject);
        if (answer) return std::move(*answer);
    }
    throw NoAnswer("no answer came on " + subject);
}

void Broker::flush() const {
    if (outage().empty()) natsConnection_FlushTimeout(connection_in(connection_), 1000);
}

}  // namespace grader::jobs::nats
