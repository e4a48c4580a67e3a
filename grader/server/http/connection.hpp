// One client, from its first byte to its last. Apart from handle(), only its loop's thread uses it.
#pragma once

#include "server/http/connection_manager.hpp"
#include "server/http/listener.hpp"
#include "server/http/tls.hpp"
#include "server/http/write_buffer.hpp"

namespace grader::server::http {

/// What all of a server's connections have in common.
struct ServerContext {
    ServerLimits limits;
    std::optional<Tls> tls;
    ConnectionManager connections;
    Handler handler{};
};

/// The time that a body has, which grows with each byte that moves.
struct BodyDeadline {
    Clock::time_point start = Clock::now();
    Clock::time_point latest = start;
    Bytes bytes = 0;

    void note(Bytes more);
    Clock::time_point deadline(const ServerLimits& limits) const;
};

class Connection {
public:
    /// Starts to serve it on `loop`. False if there is no place for it.
    static bool open(ServerContext& context, const std::shared_ptr<Loop>& loop, Accepted accepted);
    Connection(ServerContext& context, Accepted accepted);

    const ConnectionHandle& handle() const { return handle_; }
    /// Does `task`, if there is one, and then all that is possible without waiting.
    void advance(const std::function<void(Connection&)>& task = {});

    void answer(const Response& response);
    void start_stream(const Response& start, std::shared_ptr<StreamState> stream_state);
    void stream(const Chunk& chunk);
    void end_stream();
    /// Closes now, or after the request that has just come.
    void give_way();
    void close() { phase_ = Phase::closed; }

private:
    enum class Phase { idle, head, body, handling, answering, streaming, draining, closed };

    void enter(Phase phase);
    void run();
    /// Each of these three says whether it is worth going on.
    bool step();
    bool flush();
    bool overcome(IoStatus status);
    /// Whether there is time left; it wakes when there is none.
    bool has_time_until(Clock::time_point deadline);
    void finish_answer();
    bool drain();

    // In connection_input.cpp.
    bool receive();
    bool read_request();
    void parse();
    bool may_read_body();
    Clock::time_point request_deadline() const;
    void begin_body();
    void dispatch();
    Request& stamped_request();

    ServerContext& context_;
    ConnectionHandle handle_;
    Fd socket_;
    std::string peer_;
    std::unique_ptr<Transport> transport_;
    std::optional<Watch> watch_;

    Phase phase_ = Phase::idle;
    /// Of the present phase.
    BodyDeadline deadline_;
    std::string input_;
    std::optional<RequestParser> parser_;
    ResponseOptions options_;
    bool is_giving_way_ = false;

    WriteBuffer write_buffer_;
    /// Since the write buffer was last empty.
    std::optional<BodyDeadline> writing_;
    std::shared_ptr<StreamState> stream_state_;
};

}  // namespace grader::server::http
