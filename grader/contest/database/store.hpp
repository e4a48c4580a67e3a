// This file stores a contest's state on disk. The state folder holds one SQLite file, and the copies of the
// problems that are used for judging. A change and its events are committed together, and are on disk before
// any client is told of them.
#pragma once

#include <atomic>
#include <mutex>

#include "base/bundle.hpp"
#include "base/fd.hpp"
#include "base/temporary_folder.hpp"
#include "contest/database/database.hpp"
#include "contest/rules/state.hpp"

namespace grader::contest {

inline constexpr const char* database_name = "contest.sqlite";
inline constexpr const char* problem_store_name = "problems";

struct AuditEntry {
    Timestamp time{};
    std::string who{};
    std::string action{};
    /// The subject names what was changed, such as "clock" or "team/ants". It may be empty.
    std::string subject{};
};

/// A DraftKey is an account's id and a problem's id. It names the text that the account has in the editor.
using DraftKey = std::pair<std::string, std::string>;

/// A StoredEvent says that a record has changed, or that the server has started.
struct StoredEvent {
    /// The kind is the name of the record's table, or restart_event.
    std::string kind;
    /// The subject is the record's id. It is empty for the settings, the schedule and a restart.
    std::string subject;
    /// This flag is true if clients had not seen the record in this form before the event. The record was
    /// then new, a team that was not on the scoreboard, a withdrawn problem, or a submission that had another
    /// contest time.
    bool was_unseen = false;
};

inline constexpr const char* restart_event = "restart";

/// A Change holds everything that one transaction commits. In `put`, a record must come after the records
/// that it refers to.
struct Change {
    std::vector<Record> removed{};
    std::vector<Record> put{};
    /// `files` is keyed by a submission's id, and `judgements` by a judging's id.
    std::map<Id, Files> files{};
    std::map<Id, problem::Judgement> judgements{};
    std::vector<AuditEntry> audit{};

    bool is_empty() const { return removed.empty() && put.empty() && audit.empty(); }
};

/// Creates the state folder, for its owner alone, and locks it against other graders for as long as the
/// returned descriptor is open. Throws InputError if another grader holds the lock.
Fd lock_state_folder(const std::filesystem::path& folder);

/// A Store is safe to use from many threads. Reading never waits for a commit.
class Store {
public:
    /// A Store opened with `read` cannot commit, but works even while another process serves the contest.
    enum class Use { serve, read };

    /// Opens the state in `folder`. Throws InputError.
    explicit Store(const std::filesystem::path& folder, Use use = Use::serve);

    void load(ContestState& state);
    /// Commits the whole change, or throws StoreError and changes nothing.
    void commit(const Change& change);

    /// Returns a random secret that stays the same for the contest's whole life.
    const std::string& secret() const { return secret_; }

    /// Returns the id of the newest event. Event ids grow, but have gaps.
    Id last_event() const { return last_event_; }
    bool has_event(Id id);
    std::vector<StoredEvent> events_between(Id after, Id last);

    Files files_of(Id submission_id);
    /// Returns a judging's full results, or nothing if the judging has not ended or is an admin's override.
    std::optional<problem::Judgement> judgement_of(Id judging_id);
    /// Returns up to `most` audit entries, newest first, after skipping the newest `skipped`.
    std::vector<AuditEntry> audit_log(std::size_t skipped, std::size_t most);
    /// Returns the audit entries about `subject` that came after the entry `entry_id`, oldest first.
    std::vector<AuditEntry> audit_since(Id entry_id, const std::string& subject);
    Id last_audit_entry() const { return last_audit_entry_; }

    /// Returns the last moment at which the server is known to have run, or nothing if it has never run.
    std::optional<Timestamp> last_heartbeat();
    /// Records that the server was running at `moment`. Throws StoreError.
    void set_heartbeat(Timestamp moment);

    /// Returns a draft's content, or "" if there is no such draft.
    std::string draft(const DraftKey& key);
    /// Saves the drafts in one transaction. Throws StoreError.
    void save_drafts(const std::map<DraftKey, std::string>& drafts);

private:
    void read_migrated_copy(const std::filesystem::path& path);
    std::vector<AuditEntry> audit_entries(const std::string& selection, const boost::json::array& parameters);
    void note_restart();
    void put(const Record& record);
    void remove(const Record& record);

    Fd lock_;
    std::optional<TemporaryFolder> copy_folder_;
    std::mutex writing_;
    std::mutex read_view_;
    std::optional<Database> writer_;
    std::optional<Database> reader_;
    std::string secret_;
    std::atomic<Id> last_event_ = 0;
    std::atomic<Id> last_audit_entry_ = 0;
};

}  // namespace grader::contest
