#include "contest/database/store.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <boost/mp11/algorithm.hpp>

#include "base/base.hpp"
#include "base/stored_form.hpp"
#include "contest/database/schema.hpp"

namespace grader::contest {
namespace {

/// The tables are listed in the order of Record's alternatives.
constexpr std::array<std::string_view, std::variant_size_v<Record>> table_names = {
    "settings",    "schedule",    "problems", "team_groups",   "organizations",  "teams",
    "accounts",    "submissions", "judgings", "rejudges",      "clarifications", "balloons",
    "credentials", "sessions",    "imports",  "participations"};

boost::json::object row_of_record(const Record& record) {
    return std::visit([](const auto& row) { return stored_form(row).as_object(); }, record);
}

void add_event(Database& database, const Record& record, boost::json::object& row) {
    if (std::holds_alternative<Credential>(record) || std::holds_alternative<Session>(record) ||
        std::holds_alternative<Import>(record))
        return;
    const std::string_view table = table_names[record.index()];
    const bool has_id = row.contains("id") && !std::holds_alternative<ContestSettings>(record);
    std::string is_seen = "1";
    if (std::holds_alternative<Team>(record)) is_seen = "NOT (is_hidden OR is_disqualified)";
    if (std::holds_alternative<ContestProblem>(record)) is_seen = "NOT is_withdrawn";
    boost::json::array parameters(1, has_id ? row["id"] : "");
    if (std::holds_alternative<ContestSubmission>(record)) {
        is_seen = "contest_time = ?";
        parameters.push_back(row["contest_time"]);
    }
    const bool was_unseen =
        has_id &&
        database.value(fmt::format("SELECT 1 FROM {} WHERE id = ? AND {}", table, is_seen), parameters)
            .is_null();
    database.run("INSERT INTO events (kind, subject, was_unseen) VALUES (?, ?, ?)",
                 {table, has_id ? row["id"] : "", was_unseen});
}

Id newest_id(Database& database, const std::string& table) {
    return database.value("SELECT coalesce(max(id), 0) FROM " + table).as_int64();
}

}  // namespace

Fd lock_state_folder(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::absolute(folder / "").parent_path().parent_path(),
                                        ignored);
    const bool exists = ::mkdir(folder.c_str(), 0700) == 0 || errno == EEXIST;
    Fd lock = exists ? try_open(AT_FDCWD, folder, O_RDONLY | O_DIRECTORY) : Fd();
    if (!lock) {
        throw InputError(folder, "cannot hold the contest's state: " + std::generic_category().message(errno),
                         "give --state a folder that you may write to");
    }
    if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0)
        throw InputError(folder, "is in use by a running grader", "stop that one first");
    return lock;
}

Store::Store(const std::filesystem::path& folder, Use use) {
    const std::filesystem::path path = folder / database_name;
    try {
        if (use == Use::serve) {
            lock_ = lock_state_folder(folder);
            // Other users may be able to enter the folder, so the database is created private. SQLite's other
            // files inherit its mode.
            try_open(lock_.get(), database_name, O_WRONLY | O_CREAT | O_EXCL, 0600);
            migrate(writer_.emplace(path, Database::Mode::create), path, schema_migrations());
            note_restart();
        } else if (!std::filesystem::exists(path)) {
            throw InputError(
                folder, "holds no contest",
                "name the folder of a contest that has been served, and its --state if that lies elsewhere");
        }
        reader_.emplace(path, Database::Mode::read);
        if (const std::size_t known = schema_migrations().size();
            schema_version(reader(), path, known) < known)
            read_migrated_copy(path);
        // The open transaction gives the reader one snapshot, even while the contest goes on.
        if (use == Use::read) reader().run_script("BEGIN");
        last_event_ = newest_id(reader(), "events");
        last_audit_entry_ = newest_id(reader(), "audit");
        secret_ = reader().value("SELECT value FROM secret").as_string();
    } catch (const StoreError& error) {
        throw InputError(path, std::string("cannot be opened: ") + error.what(),
                         "if it is damaged, use \"grader contest restore\"");
    }
}

/// Migrates a temporary copy for reading, because an older version of grader may still be serving the
/// original.
void Store::read_migrated_copy(const std::filesystem::path& path) {
    const std::filesystem::path copy = copy_folder_.emplace().path() / path.filename();
    reader().run("VACUUM INTO ?", {copy.native()});
    migrate(reader_.emplace(copy, Database::Mode::write), copy, schema_migrations());
}

/// Records a restart event. Its id comes from the clock, so that after a restore no event reuses an id that
/// clients have seen.
void Store::note_restart() {
    const auto now = current_time().time_since_epoch().count();
    try {
        writer().run("INSERT INTO events VALUES (?, ?, '', 0)",
                     {std::max(newest_id(writer(), "events") + 1, now), restart_event});
    } catch (const StoreError&) {
        // ignored: a contest must start even on a full disk.
    }
}

void Store::load(ContestState& state) {
    const std::lock_guard lock(reading_);
    boost::mp11::mp_for_each<boost::mp11::mp_iota_c<table_names.size()>>([&](auto kind) {
        reader().run(
            fmt::format("SELECT * FROM {} ORDER BY rowid", table_names[kind]), {}, [&](Database::Row row) {
                state.put(from_stored_form<std::variant_alternative_t<kind, Record>>(std::move(row)));
            });
    });
}

void Store::put(const Record& record) {
    boost::json::object row = row_of_record(record);
    add_event(writer(), record, row);
    std::vector<std::string> columns;
    std::vector<std::string> updates;
    boost::json::array values;
    for (const auto& field : row) {
        const std::string& column = columns.emplace_back(field.key());
        if (column != "id") updates.push_back(column + " = excluded." + column);
        values.push_back(field.value());
    }
    writer().run(fmt::format("INSERT INTO {} ({}) VALUES ({}) ON CONFLICT DO UPDATE SET {}",
                             table_names[record.index()], join(columns, ", "),
                             join(std::vector<std::string>(columns.size(), "?"), ", "), join(updates, ", ")),
                 values);
}

void Store::remove(const Record& record) {
    boost::json::object row = row_of_record(record);
    add_event(writer(), record, row);
    writer().run(fmt::format("DELETE FROM {} WHERE id = ?", table_names[record.index()]), {row.at("id")});
}

void Store::commit(const Change& change) {
    const std::lock_guard lock(writing_);
    Id last = 0;
    Id last_entry = 0;
    writer().transaction([&] {
        for (const Record& record : change.removed) remove(record);
        for (const Record& record : change.put) put(record);
        for (const auto& [id, files] : change.files) {
            for (const File& file : files)
                writer().run("INSERT INTO files VALUES (?, ?, CAST(? AS BLOB))",
                             {id, file.name, file.content});
        }
        for (const auto& [id, judgement] : change.judgements)
            writer().run("INSERT INTO judgements VALUES (?, ?)", {id, stored_form(judgement)});
        for (const AuditEntry& entry : change.audit) {
            writer().run("INSERT INTO audit (time, who, action, subject) VALUES (?, ?, ?, ?)",
                         {entry.time.time_since_epoch().count(), entry.who, entry.action, entry.subject});
        }
        last = newest_id(writer(), "events");
        last_entry = newest_id(writer(), "audit");
    });
    last_event_ = last;
    last_audit_entry_ = last_entry;
}

bool Store::has_event(Id id) {
    const std::lock_guard lock(reading_);
    return !reader().value("SELECT 1 FROM events WHERE id = ?", {id}).is_null();
}

std::vector<StoredEvent> Store::events_between(Id after, Id last) {
    const std::lock_guard lock(reading_);
    std::vector<StoredEvent> events;
    reader().run("SELECT * FROM events WHERE id > ? AND id <= ? ORDER BY id", {after, last},
                 [&](Database::Row row) {
                     events.push_back({std::string(row["kind"].as_string()),
                                       std::string(row["subject"].as_string()), row["was_unseen"] != 0});
                 });
    return events;
}

Files Store::files_of(Id submission_id) {
    const std::lock_guard lock(reading_);
    Files files;
    reader().run("SELECT name, content FROM files WHERE submission_id = ? ORDER BY rowid", {submission_id},
                 [&](Database::Row row) {
                     files.push_back({std::string(row["name"].as_string()), false,
                                      std::string(row["content"].as_string())});
                 });
    return files;
}

std::optional<problem::Judgement> Store::judgement_of(Id judging_id) {
    const std::lock_guard lock(reading_);
    const boost::json::value form =
        reader().value("SELECT judgement FROM judgements WHERE judging_id = ?", {judging_id});
    return form.is_null() ? std::nullopt : std::optional(from_stored_form<problem::Judgement>(form));
}

std::vector<AuditEntry> Store::audit_entries(const std::string& selection,
                                             const boost::json::array& parameters) {
    const std::lock_guard lock(reading_);
    std::vector<AuditEntry> entries;
    reader().run("SELECT * FROM audit " + selection, parameters, [&](Database::Row row) {
        entries.push_back({Timestamp(Milliseconds(row["time"].as_int64())),
                           std::string(row["who"].as_string()), std::string(row["action"].as_string()),
                           std::string(row["subject"].as_string())});
    });
    return entries;
}

std::vector<AuditEntry> Store::audit_log(std::size_t skipped, std::size_t limit) {
    return audit_entries("ORDER BY id DESC LIMIT ? OFFSET ?", {limit, skipped});
}

std::vector<AuditEntry> Store::audit_since(Id entry_id, const std::string& subject) {
    return audit_entries("WHERE subject = ? AND id > ? ORDER BY id", {subject, entry_id});
}

std::optional<Timestamp> Store::last_heartbeat() {
    const std::lock_guard lock(reading_);
    const boost::json::value time = reader().value("SELECT time FROM heartbeat");
    return time.is_null() ? std::nullopt : std::optional(Timestamp(Milliseconds(time.as_int64())));
}

void Store::set_heartbeat(Timestamp moment) {
    const std::lock_guard lock(writing_);
    writer().run("UPDATE heartbeat SET time = ?", {moment.time_since_epoch().count()});
}

std::string Store::draft(const DraftKey& key) {
    const std::lock_guard lock(reading_);
    const boost::json::value content = reader().value(
        "SELECT content FROM drafts WHERE account_id = ? AND problem_id = ?", {key.first, key.second});
    return content.is_null() ? "" : std::string(content.as_string());
}

void Store::save_drafts(const std::map<DraftKey, std::string>& drafts) {
    const std::lock_guard lock(writing_);
    writer().transaction([&] {
        // The SELECT skips the draft of an account that has been removed meanwhile.
        for (const auto& [key, content] : drafts)
            writer().run("REPLACE INTO drafts SELECT id, ?, ? FROM accounts WHERE id = ?",
                         {key.second, content, key.first});
    });
}

}  // namespace grader::contest
