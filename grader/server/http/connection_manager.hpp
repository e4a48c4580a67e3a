// All open connections, and what they must share: the places, and the memory for request bodies.
#pragma once

#include <list>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "base/units.hpp"
#include "server/http/connection_handle.hpp"

namespace grader::server::http {

/// Owns the connections. Any thread may use it.
class ConnectionManager {
public:
    ConnectionManager(std::size_t places, Bytes body_memory) : places_(places), body_memory_(body_memory) {}

    /// False if it is full, and nobody can make room.
    bool admit(const std::shared_ptr<Connection>& connection);
    /// Asks the one that has waited longest to leave. False if nobody is waiting.
    bool make_room();
    void remove(const Connection& connection);
    /// Once the loops have stopped.
    void clear();

    /// One that waits for a request loses nothing by being closed.
    void set_waiting(const Connection& connection, bool is_waiting);

    /// Notes how much of a body it holds, and says whether it may read more. Bytes count as they come, so an
    /// announcement takes nothing from others. When memory is used up, one may still finish, lest all wait.
    bool hold_body(const Connection& connection, Bytes size);

private:
    struct Member {
        std::shared_ptr<Connection> connection;
        std::optional<std::list<Member*>::iterator> place_in_line{};
        Bytes body = 0;
    };

    void leave_line(Member& member);

    std::size_t places_;
    Bytes body_memory_;
    std::mutex mutex_;
    std::unordered_map<const Connection*, Member> members_;
    std::list<Member*> waiting_;
    Bytes bodies_ = 0;
    const Connection* overdrawn_ = nullptr;
};

}  // namespace grader::server::http
