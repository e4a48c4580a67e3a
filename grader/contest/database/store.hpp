// A contest keeps its state in a folder on disk: one SQLite file, and the problems as they are judged. A
// change and its events are committed together, and are on disk before anyone hears of them.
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
    /// What was changed, such as "clock" or "team/ants". It may be empty.
    std::string subject{};
};

/// An account's id, and a problem's.
using DraftKey = std::pair<std::string, std::string>;

/// A change to a record.
struct StoredEvent {
    /// The record's table, or restart_event.
    std::string kind;
    std::string subject;
    /// Until then clients had not seen it so: it did not exist, was a team that is not on the scoreboard or a
    /// withdrawn problem, or was a submission with another contest time.
    bool was_unseen = false;
};

inline constexpr const char* restart_event = "restart";

/// What is committed at once. A record comes after those that it refers to.
struct Change {
    std::vector<Record> removed{};
    std::vector<Record> put{};
    /// By submission, and by judging.
    std::map<Id, Files> files{};
    std::map<Id, problem::Judgement> judgements{};
    std::vector<AuditEntry> audit{};

    bool is_empty() const { return removed.empty() && put.empty() && audit.empty(); }
};

/// Makes the folder, for its owner alone, and keeps other graders out for as long as the result lives. Throws
/// InputError if one is in it.
Fd lock_state_folder(const std::filesystem::path& folder);

/// Safe to use from many threads. Reading never waits for a commit.
class Store {
public:
    /// `read` works also while the contest is served, and cannot commit.
    enum class Use { serve, read };

    /// Throws InputError.
    explicit Store(const std::filesystem::path& folder, Use use = Use::serve);

    void load(ContestState& state);
    /// Throws StoreError, and has then changed nothing.
    void commit(const Change& change);

    /// Random, and the same for the contest's whole life.
    const std::string& secret() const { return secret_; }

    /// Events' ids grow, with gaps.
    Id last_event() const { return last_event_; }
    bool has_event(Id id);
    std::vector<StoredEvent> events_between(Id after, Id last);

    Files files_of(Id submission_id);
    /// Nothing for one that has not ended, and for an override.
    std::optional<problem::Judgement> judgement_of(Id judging_id);
    /// Newest first.
    std::vector<AuditEntry> audit_log(std::size_t skipped, std::size_t most);
    /// Oldest first.
    std::vector<AuditEntry> audit_since(Id entry_id, const std::string& subject);
    Id last_audit_entry() const { return last_audit_entry_; }

    /// Nothing if the contest has not been served yet.
    std::optional<Timestamp> last_heartbeat();
    /// Throws StoreError.
    void set_heartbeat(Timestamp moment);

    /// Empty if there is none.
    std::string draft(const DraftKey& key);
    /// Throws StoreError.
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
