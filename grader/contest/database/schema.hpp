// This file migrates the database. The database's version is the number of migrations that have run on it.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "contest/database/database.hpp"

namespace grader::contest {

/// Returns the scripts in migrations/, in order. A script never changes once it is released.
std::vector<std::string_view> schema_migrations();

/// Throws InputError if the file is not a contest database, or if its version is higher than `known`.
std::size_t schema_version(Database& database, const std::filesystem::path& path, std::size_t known);

/// Runs the missing migrations in one transaction. An older database is first copied to PATH.version-N.
void migrate(Database& database, const std::filesystem::path& path,
             std::span<const std::string_view> migrations);

}  // namespace grader::contest
