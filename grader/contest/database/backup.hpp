// This file backs up a contest's state folder as one zip, and restores it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace grader::contest {

struct BackupSummary {
    std::string contest_id;
    std::size_t submissions = 0;
    /// A restore moved the earlier database into this folder. The path is unset if there was no database.
    std::optional<std::filesystem::path> set_aside{};
};

/// Writes the state as it is at one instant to the zip `output`. The contest may be served meanwhile. Throws
/// InputError.
BackupSummary back_up(const std::filesystem::path& state, const std::filesystem::path& output);

/// Restores a backup of the contest `contest_id` into the folder `state`. The backup is checked before the
/// state is touched, and the earlier database is set aside, not deleted. Throws InputError.
BackupSummary restore(const std::filesystem::path& backup, const std::filesystem::path& state,
                      const std::string& contest_id);

}  // namespace grader::contest
