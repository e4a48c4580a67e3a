#include <fmt/core.h>

#include "base/display.hpp"
#include "base/instant.hpp"
#include "base/json.hpp"
#include "cli/contest_setup.hpp"
#include "cli/output.hpp"
#include "cli/output_file.hpp"
#include "contest/database/backup.hpp"
#include "contest/database/repository.hpp"

namespace grader::cli {

Status contest_backup_command(const Options& options) {
    std::string output = options.output;
    if (output.empty()) {
        const std::string now = iso_instant(std::chrono::floor<std::chrono::seconds>(contest::moment_now()));
        output = fmt::format("{}-{}.zip", base_name(options.contest), replace_all(now, ":", ""));
    }
    check_output_file(output);
    const contest::BackupSummary summary = contest::back_up(state_folder_of(options), output);
    print(options.json ? json_document({{"contest", summary.contest_id},
                                        {"submissions", summary.submissions},
                                        {"backup", json_text(output)}})
                       : fmt::format("Wrote {}, with {}. It holds the secret tests, so keep it private.\n",
                                     printable_line(output), count_of(summary.submissions, "submission")));
    return Status::done;
}

Status contest_restore_command(const Options& options) {
    Diagnostics warnings;
    const contest::ContestFolder contest = contest::read_contest_folder(options.contest, warnings);
    const fs::path state = state_folder_of(options);
    const contest::BackupSummary summary = contest::restore(options.backup, state, contest.settings.id);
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

}  // namespace grader::cli
