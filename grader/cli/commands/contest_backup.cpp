#include <fmt/core.h>

#include "base/display.hpp"
#include "base/json.hpp"
#include "base/timestamp.hpp"
#include "cli/commands/commands.hpp"
#include "cli/contest_setup.hpp"
#include "cli/output.hpp"
#include "cli/output_file.hpp"
#include "contest/database/backup.hpp"
#include "contest/database/repository.hpp"

namespace grader::cli {
namespace {

struct BackupOptions : OutputOptions {
    ContestLocation contest;
    /// `backup` writes this zip, and `restore` reads it.
    std::string zip;
};

Status contest_backup_command(const BackupOptions& options) {
    std::string output = options.zip;
    if (output.empty()) {
        const std::string now = iso_timestamp(current_time());
        output = fmt::format("{}-{}.zip", base_name(options.contest.folder), replace_all(now, ":", ""));
    }
    check_output_file(output);
    const contest::BackupSummary summary = contest::back_up(options.contest.state_folder(), output);
    print(options.json ? json_document({{"contest", summary.contest_id},
                                        {"submissions", summary.submissions},
                                        {"backup", json_text(output)}})
                       : fmt::format("Wrote {}, with {}. It holds the secret tests, so keep it private.\n",
                                     printable_line(output), count_of(summary.submissions, "submission")));
    return Status::done;
}

Status contest_restore_command(const BackupOptions& options) {
    Diagnostics warnings;
    const contest::ContestFolder contest = contest::read_contest_folder(options.contest.folder, warnings);
    const fs::path state = options.contest.state_folder();
    const contest::BackupSummary summary = contest::restore(options.zip, state, contest.settings.id);
    if (options.json) {
        print(json_document(
            {{"contest", summary.contest_id},
             {"submissions", summary.submissions},
             {"set_aside", summary.set_aside ? json_text(summary.set_aside->native()) : json::value()}}));
        return Status::done;
    }
    print(fmt::format("Restored {} into {}.\n", count_of(summary.submissions, "submission"),
                      printable_line(state.native())));
    if (summary.set_aside)
        print(fmt::format("The database that was there is now in {}.\n",
                          printable_line(summary.set_aside->native())));
    return Status::done;
}

}  // namespace

void declare_contest_backup(const Subcommand& family) {
    const auto [command, options] = family.add(
        "backup", "Write the contest's state as one zip, also while it runs", contest_backup_command);
    add_location_arguments(command, options.contest);
    command.value("--output", "FILE", options.zip, "The default is named after the contest and the time");
}

void declare_contest_restore(const Subcommand& family) {
    const auto [command, options] = family.add(
        "restore", "Go back to a backup, and set the present state aside", contest_restore_command);
    add_location_arguments(command, options.contest);
    command.one("BACKUP", options.zip, "A zip that \"contest backup\" wrote");
}

}  // namespace grader::cli
