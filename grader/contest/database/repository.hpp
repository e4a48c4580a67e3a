// This file keeps a contest's state in memory, equal to the state in its Store. Changes are made one at a
// time.
#pragma once

#include <atomic>
#include <list>
#include <shared_mutex>

#include "contest/database/store.hpp"
#include "contest/rules/visibility.hpp"

namespace grader::contest {

Timestamp moment_now();

/// A ReadView gives access to the state, which cannot change while the view lives. Every change waits for the
/// view, so do nothing slow while holding it. A thread must hold only one view, or it may deadlock.
struct ReadView {
    std::shared_lock<std::shared_mutex> lock;
    const ContestState& state;
    Timestamp now;
    /// The revision grows with each change.
    std::uint64_t revision;
    /// The state includes the store's events up to this id.
    Id last_event;
    /// The state includes the audit log's entries up to this id.
    Id last_audit_entry;

    const ContestState* operator->() const { return &state; }
};

/// A Transaction is a change that is being put together. `state` does not include the change yet.
struct Transaction : Change {
    const ContestState& state;
    Timestamp now;
    /// The store supplies what the state does not hold, such as source files.
    Store& store;

    void note(const std::string& who, std::string action, std::string subject = {}) {
        audit.push_back({now, who, std::move(action), std::move(subject)});
    }
};

/// A Repository is safe to use from many threads.
class Repository {
public:
    enum class Durability { required, if_possible };
    /// A Listener is called after each change, before the next change can begin. It must therefore be quick,
    /// and must not make a change itself.
    using Listener = std::function<void(const Change&, const ContestState&)>;
    /// The listener is called for as long as its Subscription lives.
    using Subscription = std::shared_ptr<void>;

    explicit Repository(Store& store);

    ReadView read() const;
    /// Calls `prepare`, commits what it adds to the transaction, and then updates the state. Nothing changes
    /// if `prepare` throws. If the commit fails, nothing changes and StoreError is thrown, except that with
    /// Durability::if_possible the change is then made in memory only.
    void change(const std::function<void(Transaction&)>& prepare,
                Durability durability = Durability::required);
    [[nodiscard]] Subscription listen(Listener listener);

    /// Returns whether the last change could not be stored.
    bool is_failing() const { return is_failing_; }

    Scoreboard public_scoreboard(const ReadView& read_view) const;
    Scoreboard full_scoreboard(const ReadView& read_view) const;
    /// Returns what Scorekeeper::score_raised_by() does. The result depends on no later submission, so for a
    /// submission before the freeze it reveals no hidden result.
    std::optional<Rational> score_raised_by(const ReadView& read_view,
                                            const ContestSubmission& submission) const;

private:
    void apply(const Change& change);

    Store& store_;
    std::mutex changing_;
    /// A change holds this mutex while it waits for the current readers, so that new readers cannot starve
    /// it.
    mutable std::mutex turnstile_;
    mutable std::shared_mutex sharing_;
    ContestState state_;
    std::uint64_t revision_ = 0;
    Id last_event_;
    Id last_audit_entry_;
    std::atomic<bool> is_failing_ = false;
    std::list<Listener> listeners_;
    mutable std::mutex scoring_;
    mutable Scorekeeper public_keeper_;
    mutable Scorekeeper full_keeper_;
};

}  // namespace grader::contest
