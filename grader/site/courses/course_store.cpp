#include "site/courses/course_store.hpp"

#include <fcntl.h>

#include <map>

#include "base/base.hpp"
#include "base/checked_value.hpp"
#include "contest/database/schema.hpp"
#include "contest/database/store.hpp"

namespace grader::site {

std::map<std::string, std::string_view> course_migration_scripts();

std::vector<std::string_view> course_migrations() {
    std::vector<std::string_view> scripts;
    for (const auto& [name, script] : course_migration_scripts()) scripts.push_back(script);
    return scripts;
}

CourseStore::CourseStore(const fs::path& folder, Use use) : path_(folder / course_database_name) {
    try {
        if (use == Use::read) {
            if (const std::size_t known = course_migrations().size();
                contest::schema_version(*read(), path_, known) < known)
                throw InputError(path_, "was written by an older grader",
                                 "serve the course once, which converts it");
            return;
        }
        lock_ = contest::lock_state_folder(folder);
        // SQLite's other files inherit the private mode of the database.
        try_open(lock_.get(), course_database_name, O_WRONLY | O_CREAT | O_EXCL, 0600);
        contest::migrate(writer_.emplace(path_, Database::Mode::create), path_, course_migrations());
    } catch (const contest::StoreError& error) {
        throw InputError(path_, std::string("cannot be opened: ") + error.what(),
                         "if it is damaged, use \"grader site restore\"");
    }
}

std::shared_ptr<Database> CourseStore::read() {
    std::unique_ptr<Database> reader;
    if (const std::lock_guard lock(lending_); !idle_readers_.empty()) {
        reader = std::move(idle_readers_.back());
        idle_readers_.pop_back();
    }
    if (!reader) reader = std::make_unique<Database>(path_, Database::Mode::read);
    reader->run("BEGIN");
    return {reader.release(), [this](Database* used) {
                std::unique_ptr<Database> returned(used);
                try {
                    returned->run("ROLLBACK");
                } catch (const contest::StoreError&) {
                    return;
                }
                const std::lock_guard lock(lending_);
                idle_readers_.push_back(std::move(returned));
            }};
}

void CourseStore::write(const std::function<void(Database&)>& work, const std::function<void()>& then) {
    const std::lock_guard lock(writing_);
    Database& writer = checked_value(writer_);
    writer.transaction([&] { work(writer); });
    if (then) then();
}

std::vector<Database::Row> rows_of(Database& database, const std::string& sql,
                                   const boost::json::array& parameters) {
    std::vector<Database::Row> rows;
    database.run(sql, parameters, [&](Database::Row row) { rows.push_back(std::move(row)); });
    return rows;
}

}  // namespace grader::site
