// This file backs up a state folder as one zip, and restores it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace grader::contest {

struct BackupSummary {
    std::string contest_id;
    std::size_t submissions = 0;
    /// After a restore, the folder to which the previous database was moved.
    std::optional<std::filesystem::path> set_aside{};
};

/// Writes a consistent snapshot of the state, even while the contest is served. Throws InputError.
BackupSummary back_up(const std::filesystem::path& state, const std::filesystem::path& output);

/// Checks the whole backup before it touches the state, and deletes nothing. Throws InputError.
BackupSummary restore(const std::filesystem::path& backup, const std::filesystem::path& state,
                      const std::string& contest_id);

}  // namespace grader::contest
