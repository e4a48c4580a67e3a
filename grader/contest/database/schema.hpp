// The database's version is the number of migrations that it has had.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "contest/database/database.hpp"

namespace grader::contest {

/// The scripts of migrations/, in order. A released one never changes.
std::vector<std::string_view> schema_migrations();

/// Throws InputError for a file that is no contest database, or a newer one than `known` migrations make.
std::size_t schema_version(Database& database, const std::filesystem::path& path, std::size_t known);

/// Runs those that it has not had, all or none. An older database is first copied to PATH.version-N.
void migrate(Database& database, const std::filesystem::path& path,
             std::span<const std::string_view> migrations);

}  // namespace grader::contest
