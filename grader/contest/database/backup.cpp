#include "contest/database/backup.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "base/archive_reader.hpp"
#include "base/base.hpp"
#include "base/display.hpp"
#include "base/files.hpp"
#include "base/temporary_folder.hpp"
#include "base/zip_writer.hpp"
#include "contest/database/schema.hpp"
#include "contest/database/store.hpp"
#include "jobs/problem_store.hpp"

namespace grader::contest {
namespace {

BackupSummary summary_of_database(Database& database, const fs::path& path) {
    const boost::json::value id = schema_version(database, path, schema_migrations().size()) > 0
                                      ? database.value("SELECT id FROM settings")
                                      : nullptr;
    if (!id.is_string()) throw InputError(path, "holds no contest yet", "serve the contest first");
    return {std::string(id.get_string()),
            database.value("SELECT count(*) FROM submissions").to_number<std::size_t>()};
}

void unpack_backup(const fs::path& backup, const fs::path& folder) {
    fs::create_directories(folder / problem_store_name);
    fs::permissions(folder, fs::perms::owner_all);
    ArchiveReader zip(backup, ArchiveReader::Formats::zip);
    while (const auto entry = zip.next()) {
        const fs::path name = entry->name;
        const bool is_problem_file =
            name.parent_path() == problem_store_name && Digest::from_hex(name.filename().native());
        if (name != database_name && !is_problem_file) continue;
        const Fd file = open_or_throw(AT_FDCWD, folder / name, O_WRONLY | O_CREAT | O_TRUNC, 0600);
        zip.read([&](std::string_view piece) { write_all(file.get(), piece); });
    }
    if (!fs::exists(folder / database_name))
        throw InputError(backup, "is not a contest's backup",
                         "give a file that \"grader contest backup\" made");
}

BackupSummary check_backup(const fs::path& backup, const fs::path& folder) {
    try {
        Database database(folder / database_name, Database::Mode::read);
        if (database.value("PRAGMA integrity_check(1)") != "ok")
            throw StoreError("the database is malformed");
        BackupSummary summary = summary_of_database(database, backup);
        jobs::ProblemStore problem_store(folder / problem_store_name);
        // The column previous_package came with version 2 of the schema.
        const bool has_previous = schema_version(database, backup, schema_migrations().size()) >= 2;
        database.run(has_previous ? "SELECT package FROM problems UNION SELECT previous_package FROM "
                                    "problems WHERE previous_package != ''"
                                  : "SELECT package FROM problems",
                     {},
                     [&](Database::Row row) { problem_store.get(std::string(row["package"].as_string())); });
        problem_store.sync();
        return summary;
    } catch (const StoreError& error) {
        throw InputError(backup, std::string("is damaged: ") + error.what(), "use another backup");
    }
}

}  // namespace

BackupSummary back_up(const fs::path& state, const fs::path& output) {
    const fs::path path = state / database_name;
    if (!fs::exists(path))
        throw InputError(state, "holds no contest yet", "serve the contest first, or give --state");
    try {
        const TemporaryFolder work(fs::absolute(output).parent_path());
        Database database(path, Database::Mode::read);
        summary_of_database(database, path);
        const fs::path copy = work.path() / database_name;
        database.run("VACUUM INTO ?", {copy.native()});
        Database copied(copy, Database::Mode::read);
        BackupSummary summary = summary_of_database(copied, path);

        const fs::path partial = work.path() / "backup.zip";
        ZipWriter zip(open_or_throw(AT_FDCWD, partial, O_WRONLY | O_CREAT, 0600));
        zip.add_file(database_name, copy);
        // This copy includes every file that the database snapshot refers to, because a file is added to the
        // problem store before the database refers to it, and is never removed.
        for (const fs::path& file : entries_of(state / problem_store_name)) {
            if (fs::is_regular_file(file)) zip.add_file(problem_store_name / file.filename(), file);
        }
        zip.finish_on_disk();
        fs::rename(partial, output);
        return summary;
    } catch (const InputError&) {
        throw;
    } catch (const std::runtime_error& error) {
        throw InputError(output, std::string("cannot be written: ") + error.what());
    }
}

BackupSummary restore(const fs::path& backup, const fs::path& state, const std::string& contest_id) {
    const Fd lock = lock_state_folder(state);
    const fs::path place = fs::canonical(state);
    const TemporaryFolder work(place);
    const fs::path restored = work.path() / "state";
    unpack_backup(backup, restored);
    BackupSummary summary = check_backup(backup, restored);
    if (summary.contest_id != contest_id) {
        throw InputError(
            backup,
            fmt::format("is of the contest {}, not {}", in_quotes(summary.contest_id), in_quotes(contest_id)),
            "give that contest's folder");
    }
    // Only the contest's own files are moved, because the folder may hold other files.
    const std::string database = database_name;
    for (int number = 1; !summary.set_aside && fs::exists(place / database); ++number) {
        const fs::path aside = place / fmt::format("before-restore-{}", number);
        if (fs::create_directory(aside)) summary.set_aside = aside;
    }
    fs::create_directories(place / problem_store_name);
    for (const fs::path& file : entries_of(restored / problem_store_name)) {
        if (fs::is_regular_file(file)) fs::rename(file, place / problem_store_name / file.filename());
    }
    for (const std::string& name : {database, database + "-wal", database + "-shm"}) {
        if (!fs::exists(place / name)) continue;
        if (summary.set_aside) fs::rename(place / name, *summary.set_aside / name);
        fs::remove(place / name);
    }
    fs::rename(restored / database, place / database);
    checked(::syncfs(lock.get()), "cannot write " + place.native());
    return summary;
}

}  // namespace grader::contest
