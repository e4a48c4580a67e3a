// A contest's state in memory, kept equal to the store's. Changes are made one at a time.
#pragma once

#include <atomic>
#include <list>
#include <shared_mutex>

#include "contest/database/store.hpp"
#include "contest/rules/visibility.hpp"

namespace grader::contest {

Timestamp moment_now();

/// The state, which stays as it is while this lives. Nothing slow is done meanwhile, and a thread holds only
/// one.
struct ReadView {
    std::shared_lock<std::shared_mutex> lock;
    const ContestState& state;
    Timestamp now;
    /// Grows with each change.
    std::uint64_t revision;
    /// The last of the store's events that the state shows.
    Id last_event;
    /// Likewise, of the audit log's entries.
    Id last_audit_entry;

    const ContestState* operator->() const { return &state; }
};

/// A change being put together. `state` does not show it yet.
struct Transaction : Change {
    const ContestState& state;
    Timestamp now;
    /// For what the state does not hold.
    Store& store;

    void note(const std::string& who, std::string action, std::string subject = {}) {
        audit.push_back({now, who, std::move(action), std::move(subject)});
    }
};

/// Safe to use from many threads.
class Repository {
public:
    enum class Durability { required, if_possible };
    /// It runs before the next change can begin, so it is quick and changes nothing.
    using Listener = std::function<void(const Change&, const ContestState&)>;
    /// The listener is called for as long as this lives.
    using Subscription = std::shared_ptr<void>;

    explicit Repository(Store& store);

    ReadView read() const;
    /// Commits what `prepare` adds, unless that throws. Throws StoreError, and has then changed nothing.
    void change(const std::function<void(Transaction&)>& prepare,
                Durability durability = Durability::required);
    [[nodiscard]] Subscription listen(Listener listener);

    /// Whether the last change could not be stored.
    bool is_failing() const { return is_failing_; }

    Scoreboard public_scoreboard(const ReadView& read_view) const;
    Scoreboard full_scoreboard(const ReadView& read_view) const;
    /// See Scorekeeper. It depends on no later submission, so it tells nothing of a freeze that comes later.
    std::optional<Rational> score_raised_by(const ReadView& read_view,
                                            const ContestSubmission& submission) const;

private:
    void apply(const Change& change);

    Store& store_;
    std::mutex changing_;
    /// A change holds it while it waits for the readers, so that new ones cannot keep it waiting.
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
