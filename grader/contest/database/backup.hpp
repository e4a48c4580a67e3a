// A state folder as one zip.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace grader::contest {

struct BackupSummary {
    std::string contest_id;
    std::size_t submissions = 0;
    /// After a restore, where the state that was there before has gone.
    std::optional<std::filesystem::path> set_aside{};
};

/// The state at one instant, also while it is served. Throws InputError.
BackupSummary back_up(const std::filesystem::path& state, const std::filesystem::path& output);

/// Checks all of the backup before it touches the state, and deletes nothing. Throws InputError.
BackupSummary restore(const std::filesystem::path& backup, const std::filesystem::path& state,
                      const std::string& contest_id);

}  // namespace grader::contest
