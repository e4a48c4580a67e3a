// This file keeps a contest's state in memory, in sync with the database. Changes are made one at a time.
#pragma once

#include <atomic>
#include <list>
#include <shared_mutex>

#include "contest/database/store.hpp"
#include "contest/rules/visibility.hpp"

namespace grader::contest {

/// A view holds a read lock, so the state cannot change while the view lives. Do nothing slow while holding a
/// view, and hold only one view in a thread.
struct ReadView {
    std::shared_lock<std::shared_mutex> lock;
    const ContestState& state;
    Timestamp now;
    /// The revision grows with each change.
    std::uint64_t revision;
    /// The last stored event that the state reflects.
    Id last_event;
    /// The last entry of the audit log that the state reflects.
    Id last_audit_entry;

    const ContestState* operator->() const { return &state; }
};

/// A change that is being assembled. `state` does not reflect it yet.
struct Transaction : Change {
    const ContestState& state;
    Timestamp now;
    /// The store gives access to data that is not in memory, such as sources.
    Store& store;

    void note(const std::string& who, std::string action, std::string subject = {}) {
        audit.push_back({now, who, std::move(action), std::move(subject)});
    }
};

/// The class is safe to use from many threads.
class Repository {
public:
    enum class Durability { required, if_possible };
    /// A listener runs before the next change can begin, so it must be quick and must not change the
    /// repository.
    using Listener = std::function<void(const Change&, const ContestState&)>;
    /// The listener is called for as long as its subscription lives.
    using Subscription = std::shared_ptr<void>;

    explicit Repository(Store& store);

    ReadView read() const;
    /// Commits what `prepare` adds to the transaction, unless `prepare` throws. If the commit fails, this
    /// throws StoreError and changes nothing. With Durability::if_possible, a failed commit instead makes the
    /// change in memory only.
    void change(const std::function<void(Transaction&)>& prepare,
                Durability durability = Durability::required);
    [[nodiscard]] Subscription listen(Listener listener);

    /// Whether the last change could not be stored.
    bool is_failing() const { return is_failing_; }

    Scoreboard public_scoreboard(const ReadView& read_view) const;
    Scoreboard full_scoreboard(const ReadView& read_view) const;
    /// See Scorekeeper::score_raised_by(). The result depends on no later submission, so it reveals nothing
    /// that the freeze hides about later submissions.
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
