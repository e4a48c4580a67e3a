#include "contest/database/schema.hpp"

#include <fmt/core.h>

#include "base/base.hpp"
#include "base/files.hpp"

namespace grader::contest {

std::map<std::string, std::string_view> migration_scripts();

namespace {

/// These are the bytes "Grdr".
constexpr std::int64_t application_id = 0x47726472;

}  // namespace

std::vector<std::string_view> schema_migrations() {
    std::vector<std::string_view> scripts;
    for (const auto& [name, script] : migration_scripts()) scripts.push_back(script);
    return scripts;
}

std::size_t schema_version(Database& database, const std::filesystem::path& path, std::size_t known) {
    if (database.value("SELECT count(*) FROM sqlite_schema") == 0) return 0;
    if (database.value("PRAGMA application_id") != application_id)
        throw InputError(path, "is not a database of grader", "give --state another folder");
    const auto version = database.value("PRAGMA user_version").to_number<std::size_t>();
    if (version > known) {
        throw InputError(
            path, fmt::format("has schema version {}, and this grader knows only up to {}", version, known),
            "use the newer grader that wrote it");
    }
    return version;
}

void migrate(Database& database, const std::filesystem::path& path,
             std::span<const std::string_view> migrations) {
    const std::size_t version = schema_version(database, path, migrations.size());
    database.run_script("PRAGMA journal_mode = WAL");
    if (version == migrations.size()) return;
    if (version > 0) {
        const std::string copy =
            fmt::format("{}.version-{}", std::filesystem::absolute(path).native(), version);
        // The copy holds sources and password hashes. It is created empty and private, because SQLite keeps
        // an empty file's mode.
        write_file_atomically(copy, "", 0600);
        database.run("VACUUM INTO ?", {copy});
    }
    database.transaction([&] {
        for (const std::string_view script : migrations.subspan(version))
            database.run_script(std::string(script));
        database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                        application_id, migrations.size()));
    });
}

}  // namespace grader::contest
