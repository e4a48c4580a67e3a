#include "site/backup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "base/archive_reader.hpp"
#include "base/bundle.hpp"
#include "base/fd.hpp"
#include "base/json.hpp"
#include "base/stored_form.hpp"
#include "base/temporary_folder.hpp"
#include "base/zip_writer.hpp"
#include "contest/database/schema.hpp"
#include "contest/database/store.hpp"
#include "course/assignment.hpp"
#include "course/term/course_settings.hpp"
#include "jobs/problem_store.hpp"
#include "site/courses/course_store.hpp"

namespace grader::site {
namespace {

constexpr std::int64_t backup_version = 1;
constexpr const char* backup_manifest = "backup.json";

/// The site's own database comes last, so that its snapshot has every account that the others refer to.
std::vector<fs::path> databases_in(const fs::path& state) {
    std::vector<fs::path> names;
    for (const fs::path& folder : entries_of(state / "courses"))
        names.push_back("courses" / folder.filename() / course_database_name);
    for (const fs::path& folder : entries_of(state / "contests"))
        names.push_back("contests" / folder.filename() / contest::database_name);
    names.emplace_back(contest::database_name);
    std::erase_if(names, [&](const fs::path& name) { return !fs::exists(state / name); });
    return names;
}

/// Counts a database's contents, and returns the ids of the stored problems that it needs.
Words summarise(const fs::path& path, const fs::path& name, SiteBackupSummary& summary) {
    contest::Database database(path, contest::Database::Mode::read);
    const bool is_course = name.filename() == course_database_name;
    if (database.value("PRAGMA integrity_check(1)") != "ok")
        throw contest::StoreError(name.native() + " is malformed");
    if (contest::schema_version(database, name,
                                (is_course ? course_migrations() : contest::schema_migrations()).size()) == 0)
        return {};
    (is_course ? summary.courses : summary.contests) += name.has_parent_path() ? 1U : 0U;
    (is_course ? summary.hand_ins : summary.submissions) +=
        database.value(is_course ? "SELECT count(*) FROM hand_ins" : "SELECT count(*) FROM submissions")
            .to_number<std::size_t>();
    Words problems;
    database.run(is_course ? "SELECT in_use AS id FROM tasks UNION SELECT texts FROM tasks"
                           : "SELECT package AS id FROM problems",
                 {}, [&](contest::Database::Row row) { problems.emplace_back(row["id"].as_string()); });
    return problems;
}

/// Adds a folder's files. Symlinks are followed, because a package may be a link to somewhere else.
void add_folder(ZipWriter& zip, const fs::path& folder, const std::string& name,
                std::vector<fs::path> left_out, Diagnostics& warnings) {
    left_out.push_back(fs::canonical(folder));
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const fs::path& path = entry.path();
        std::error_code error;
        const fs::path real = fs::canonical(path, error);
        if (error) warnings.warning(path, 0, "is not in the backup: " + error.message());
        if (error || path.filename() == ".git" || std::ranges::count(left_out, real) > 0) continue;
        const std::string inner = name + "/" + path.filename().native();
        if (fs::is_directory(real)) {
            add_folder(zip, path, inner, left_out, warnings);
        } else if (fs::is_regular_file(real)) {
            ::access(real.c_str(), X_OK) == 0 ? zip.add(inner, read_file(real), true)
                                              : zip.add_file(inner, real);
        }
    }
}

void warn_of_outside_packages(const SiteLocation& site, Diagnostics& warnings) {
    Diagnostics unheard;
    for (const SitePart& part : site.courses(unheard)) {
        unheard.attempt([&] {
            for (const std::string& id : course::read_course_settings(part.folder).assignments) {
                for (const course::Task& task : course::load_assignment(part.folder / id).tasks) {
                    if (!is_within(normal_path(task.package), normal_path(site.folder)))
                        warnings.warning(task.package, 0,
                                         "is outside the site's folder, so the backup has only its tests",
                                         "move it or link it into the folder");
                }
            }
        });
    }
}

void unpack_site(const fs::path& backup, const fs::path& folder) {
    ArchiveReader zip(backup, ArchiveReader::Formats::zip);
    while (const auto entry = zip.next()) {
        if (entry->is_folder) continue;
        if (entry->link || !is_safe_relative_path(entry->name))
            throw InputError(backup, "holds a link or a path that leads out of it", "use another backup");
        fs::create_directories((folder / entry->name).parent_path());
        const Fd file = open_or_throw(AT_FDCWD, folder / entry->name, O_WRONLY | O_CREAT | O_TRUNC,
                                      entry->executable ? 0700 : 0600);
        zip.read([&](std::string_view piece) { write_all(file.get(), piece); });
    }
    if (!fs::exists(folder / backup_manifest) || !fs::exists(folder / "state" / contest::database_name))
        throw InputError(backup, "is not a site's backup", "give a file that \"grader site backup\" made");
    if (parse_stored(read_file(folder / backup_manifest)).at("version").to_number<std::int64_t>() >
        backup_version)
        throw InputError(backup, "was written by a newer grader", "use that one");
}

}  // namespace

SiteBackupSummary back_up_site(const SiteLocation& site, const fs::path& output, Diagnostics& warnings) {
    if (!fs::exists(site.state_folder / contest::database_name))
        throw InputError(site.state_folder, "holds no site yet", "serve the site first, or give --state");
    try {
        const TemporaryFolder work(fs::absolute(output).parent_path());
        ZipWriter zip(open_or_throw(AT_FDCWD, work.path() / "backup.zip", O_WRONLY | O_CREAT, 0600));
        zip.add(backup_manifest, json_line({{"version", backup_version}}), false);
        SiteBackupSummary summary;
        for (const fs::path& name : databases_in(site.state_folder)) {
            const fs::path copy = work.path() / "copy.sqlite";
            contest::Database(site.state_folder / name, contest::Database::Mode::read)
                .run("VACUUM INTO ?", {copy.native()});
            summarise(copy, name, summary);
            zip.add_file("state" / name, copy);
            fs::remove(copy);
        }
        // A file is added to the problem store before a database refers to it, and is never removed.
        for (const fs::path& file : entries_of(site.state_folder / contest::problem_store_name)) {
            if (fs::is_regular_file(file))
                zip.add_file(fs::path("state") / contest::problem_store_name / file.filename(), file);
        }
        add_folder(
            zip, site.folder, "files",
            {fs::canonical(site.state_folder), fs::canonical(work.path()), fs::weakly_canonical(output)},
            warnings);
        zip.finish_on_disk();
        fs::rename(work.path() / "backup.zip", output);
        warn_of_outside_packages(site, warnings);
        return summary;
    } catch (const InputError&) {
        throw;
    } catch (const std::runtime_error& error) {
        throw InputError(output, std::string("cannot be written: ") + error.what());
    }
}

SiteBackupSummary restore_site(const fs::path& backup, const SiteLocation& site) {
    for (const fs::path& folder : {site.folder, site.state_folder}) {
        if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
            throw InputError(folder, "is there already",
                             "restore into a new folder, or move this one away first");
    }
    const fs::path place = normal_path(site.folder);
    fs::create_directories(place.parent_path());
    const TemporaryFolder work(place.parent_path());
    unpack_site(backup, work.path());
    const fs::path state = work.path() / "state";
    SiteBackupSummary summary;
    try {
        jobs::ProblemStore problem_store(state / contest::problem_store_name);
        for (const fs::path& name : databases_in(state)) {
            for (const std::string& id : summarise(state / name, name, summary)) problem_store.get(id);
        }
    } catch (const contest::StoreError& error) {
        throw InputError(backup, std::string("is damaged: ") + error.what(), "use another backup");
    }
    fs::rename(work.path() / "files", place);
    // The state folder may be on another disk, to which nothing can be renamed.
    const Fd lock = contest::lock_state_folder(site.state_folder);
    fs::copy(state, site.state_folder, fs::copy_options::recursive);
    for (const int folder : {work.fd(), lock.get()})
        checked(::syncfs(folder), "cannot write " + place.native());
    return summary;
}

}  // namespace grader::site
