// This file stores a contest in one SQLite file in its state folder, beside the problem store. A change and
// its events are committed together, and are on disk before any listener is notified.
#pragma once

#include <atomic>
#include <mutex>

#include "base/bundle.hpp"
#include "base/checked_value.hpp"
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
    /// What was changed, such as "clock" or "team/ants". The subject may be empty.
    std::string subject{};
};

/// An account's id and a problem's id.
using DraftKey = std::pair<std::string, std::string>;

/// A change to a record.
struct StoredEvent {
    /// The name of the record's table, or restart_event.
    std::string kind;
    std::string subject;
    /// Whether clients had not seen the record in this form before. That is true of a new record, of a team
    /// that was not on the scoreboard, of a problem that was withdrawn, and of a submission whose contest
    /// time changes.
    bool was_unseen = false;
};

inline constexpr const char* restart_event = "restart";

/// Everything that is committed together. A record must come after the records that it refers to.
struct Change {
    std::vector<Record> removed{};
    std::vector<Record> put{};
    /// `files` is keyed by submission id, and `judgements` by judging id.
    std::map<Id, Files> files{};
    std::map<Id, problem::Judgement> judgements{};
    std::vector<AuditEntry> audit{};

    bool is_empty() const { return removed.empty() && put.empty() && audit.empty(); }
};

/// Creates the folder with access only for its owner, and locks out other grader processes while the result
/// lives. Throws InputError if another process holds the lock.
Fd lock_state_folder(const std::filesystem::path& folder);

/// The class is safe to use from many threads. Reading never waits for a commit.
class Store {
public:
    /// A store with Use::read can be opened while the contest is served, but cannot commit.
    enum class Use { serve, read };

    /// Throws InputError.
    explicit Store(const std::filesystem::path& folder, Use use = Use::serve);

    void load(ContestState& state);
    /// If this throws StoreError, nothing has changed.
    void commit(const Change& change);

    /// Returns a random secret that stays the same for the contest's whole life.
    const std::string& secret() const { return secret_; }

    /// Event ids increase, but may have gaps.
    Id last_event() const { return last_event_; }
    bool has_event(Id id);
    std::vector<StoredEvent> events_between(Id after, Id last);

    Files files_of(Id submission_id);
    /// Returns nothing for a judging that has not ended, and for an override.
    std::optional<problem::Judgement> judgement_of(Id judging_id);
    /// Returns entries of the audit log, newest first.
    std::vector<AuditEntry> audit_log(std::size_t skipped, std::size_t limit);
    /// Returns the entries on `subject` after `entry_id`, oldest first.
    std::vector<AuditEntry> audit_since(Id entry_id, const std::string& subject);
    Id last_audit_entry() const { return last_audit_entry_; }

    /// Returns nothing if the contest has never been served.
    std::optional<Timestamp> last_heartbeat();
    /// Throws StoreError.
    void set_heartbeat(Timestamp moment);

    /// Returns an empty string if there is no draft.
    std::string draft(const DraftKey& key);
    /// Throws StoreError.
    void save_drafts(const std::map<DraftKey, std::string>& drafts);

private:
    Database& reader() { return checked_value(reader_); }
    /// Throws if the store was opened only for reading.
    Database& writer() { return checked_value(writer_); }
    void read_migrated_copy(const std::filesystem::path& path);
    std::vector<AuditEntry> audit_entries(const std::string& selection, const boost::json::array& parameters);
    void note_restart();
    void put(const Record& record);
    void remove(const Record& record);

    Fd lock_;
    std::optional<TemporaryFolder> copy_folder_;
    std::mutex writing_;
    std::mutex reading_;
    std::optional<Database> writer_;
    std::optional<Database> reader_;
    std::string secret_;
    std::atomic<Id> last_event_ = 0;
    std::atomic<Id> last_audit_entry_ = 0;
};

}  // namespace grader::contest
