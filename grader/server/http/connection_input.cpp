// The half of Connection that reads a request and hands it over.
#include <fmt/format.h>

#include <array>

#include "base/log.hpp"
#include "server/http/connection.hpp"

namespace grader::server::http {
namespace {

constexpr std::size_t read_size = 16 * KiB;

/// The query is left out, since it may hold a secret.
std::string name_in_log(const Request& request) {
    return request.method + " " + request.target.substr(0, request.target.find('?'));
}

/// False, with a line in the log, if `call` throws.
bool survives(const std::string& request_name, const std::function<void()>& call) {
    try {
        call();
        return true;
    } catch (const std::exception& error) {
        log::warning(fmt::format("{} failed: {}", request_name, error.what()));
    } catch (...) {
        log::warning(fmt::format("{} failed", request_name));
    }
    return false;
}

}  // namespace

bool Connection::receive() {
    // On the stack, so that a connection that waits holds no buffer.
    std::array<char, read_size> buffer;
    const Transfer transfer = transport_->read(buffer);
    input_.append(buffer.data(), transfer.bytes);
    return overcome(transfer.status);
}

bool Connection::read_request() {
    // The request may have come behind the one before.
    parse();
    if (phase_ == Phase::handling) return false;
    if (phase_ == Phase::body && !may_read_body()) return false;
    const bool has_more = receive();
    if (phase_ == Phase::closed) return false;
    if (has_more) parse();
    if (phase_ == Phase::handling) return false;
    if (has_time_until(request_deadline())) return has_more;

    if (phase_ != Phase::idle) throw HttpError{408, "The request took too long to arrive. Please try again."};
    close();
    return false;
}

void Connection::parse() {
    if (phase_ == Phase::idle) {
        // Some clients end a body with an extra line end.
        input_.erase(0, input_.find_first_not_of("\r\n"));
        if (input_.empty()) return;
        parser_.emplace(context_.limits.head_size);
        enter(Phase::head);
    }
    if (phase_ == Phase::head) {
        parser_->take(input_);
        if (!parser_->has_head()) return;
        if (!parser_->is_done()) begin_body();
    }
    if (phase_ == Phase::body) {
        parser_->take(input_);
        deadline_.note(parser_->request().body.size() - deadline_.bytes);
    }
    if (parser_->is_done()) dispatch();
}

bool Connection::may_read_body() {
    // A login or a question never waits for the uploads of others.
    if (deadline_.bytes < read_size || context_.connections.hold_body(*this, deadline_.bytes)) return true;
    // The wait is not the client's fault, so its time starts again.
    deadline_.start = deadline_.latest = Clock::now();
    watch_->wake_at(deadline_.start + std::chrono::milliseconds(50));
    return false;
}

Clock::time_point Connection::request_deadline() const {
    if (phase_ == Phase::body) return deadline_.deadline(context_.limits);
    const bool has_begun = phase_ == Phase::head || transport_->is_shaking_hands();
    return deadline_.start + (has_begun ? context_.limits.head_time : context_.limits.idle_time);
}

Request& Connection::stamped_request() {
    Request& request = parser_->request();
    request.peer = peer_;
    request.is_secure = context_.tls.has_value();
    request.arrived = std::chrono::system_clock::now();
    return request;
}

void Connection::begin_body() {
    const Request& head = stamped_request();
    BodyLimit limit;
    if (context_.handler.body_limit &&
        !survives(name_in_log(head), [&] { limit = context_.handler.body_limit(head); }))
        throw HttpError{500, "The server could not take the request. Please try again."};
    parser_->limit_body(limit);
    if (parser_->expects_continue()) {
        write_buffer_.add_continue();
        handle_.post({});
    }
    enter(Phase::body);
}

void Connection::dispatch() {
    Request request = std::move(stamped_request());
    options_ = parser_->options();
    parser_.reset();
    input_.shrink_to_fit();
    if (phase_ == Phase::body) context_.connections.hold_body(*this, 0);
    enter(Phase::handling);

    const std::string name = name_in_log(request);
    const std::shared_ptr<Reply> reply = reply_over(handle_, context_.limits.stream_backlog);
    if (!survives(name, [&] { context_.handler.handle(std::move(request), reply); }))
        reply->send(fault_response());
}

}  // namespace grader::server::http
