// This file enforces the limits that all connections share: their number, and the memory for request bodies.
#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <optional>

#include "base/units.hpp"

namespace grader::server::http {

/// Any thread may use the manager and its slots.
class ConnectionManager {
public:
    /// A connection holds a slot for as long as it is open.
    class Slot {
    public:
        explicit Slot(ConnectionManager& manager);
        Slot(const Slot&) = delete;
        ~Slot();

        /// Marks the connection as having no request in progress, so that it loses nothing by being closed.
        /// When the slot is needed, the manager calls `evict` once, on any thread and with its lock held.
        void allow_eviction(std::function<void()> evict);
        void forbid_eviction();

        /// Records that the connection holds `size` bytes of a body, and returns whether it may read more.
        /// Bytes count as they arrive, so a large Content-Length alone takes nothing from other clients. When
        /// the memory is used up, one connection may still finish its body, because otherwise all would wait
        /// for each other for ever.
        bool hold_body(Bytes size);

    private:
        friend class ConnectionManager;
        void leave_evictable();

        ConnectionManager& manager_;
        std::function<void()> evict_;
        std::optional<std::list<Slot*>::iterator> position_;
        Bytes body_size_ = 0;
    };

    ConnectionManager(std::size_t max_connections, Bytes max_body_bytes)
        : max_connections_(max_connections), max_body_bytes_(max_body_bytes) {}

    /// Returns whether one more connection may be opened, and evicts another if that is necessary.
    bool make_room();
    /// Evicts the connection that has been evictable for longest. Returns false if there is none.
    bool evict_oldest();

private:
    std::size_t max_connections_;
    Bytes max_body_bytes_;
    std::mutex mutex_;
    std::size_t connections_ = 0;
    std::list<Slot*> evictable_;
    Bytes body_bytes_ = 0;
    /// This is the one connection that may go on reading its body although the memory is used up.
    const Slot* over_limit_ = nullptr;
};

}  // namespace grader::server::http
