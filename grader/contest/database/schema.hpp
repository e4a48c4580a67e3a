// This file migrates a contest's database. The database's version is the number of migrations that it has
// had.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "contest/database/database.hpp"

namespace grader::contest {

/// Returns the scripts in migrations/, in order. A script must never change once it is released.
std::vector<std::string_view> schema_migrations();

/// Returns the database's version, which is 0 for an empty database. Throws InputError if the file is not a
/// contest database, or if its version is greater than `known`.
std::size_t schema_version(Database& database, const std::filesystem::path& path, std::size_t known);

/// Runs the migrations that the database has not had, in one transaction. A database of an older version N is
/// first copied to PATH.version-N.
void migrate(Database& database, const std::filesystem::path& path,
             std::span<const std::string_view> migrations);

}  // namespace grader::contest
