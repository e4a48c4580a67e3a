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
#include "site/backup.hpp"

namespace grader::cli {
namespace {

struct BackupOptions : OutputOptions {
    ContestLocation contest;
    /// `backup` writes this zip, and `restore` reads it.
    std::string zip;
};

std::string checked_backup_name(const BackupOptions& options) {
    std::string output = options.zip;
    if (output.empty()) {
        const std::string now = iso_timestamp(current_time());
        output = fmt::format("{}-{}.zip", base_name(options.contest.folder), replace_all(now, ":", ""));
    }
    check_output_file(output);
    return output;
}

void print_site_summary(const BackupOptions& options, const site::SiteBackupSummary& summary,
                        const std::string& zip, const std::string& sentence) {
    print(options.json
              ? json_document({{"backup", json_text(zip)},
                               {"courses", summary.courses},
                               {"contests", summary.contests},
                               {"hand_ins", summary.hand_ins},
                               {"submissions", summary.submissions}})
              : fmt::format("{}, with {}, {}, {} and {}.\n", sentence, count_of(summary.courses, "course"),
                            count_of(summary.hand_ins, "hand-in"), count_of(summary.contests, "contest"),
                            count_of(summary.submissions, "submission")));
}

Status site_backup_command(const BackupOptions& options) {
    if (site::kind_of_folder(options.contest.folder) == site::FolderKind::contest)
        throw InputError(options.contest.folder, "has no site.yaml and no course.yaml",
                         R"(back up a lone contest with "grader contest backup")");
    const std::string output = checked_backup_name(options);
    Diagnostics warnings;
    const site::SiteBackupSummary summary =
        site::back_up_site({options.contest.folder, options.contest.state_folder()}, output, warnings);
    print_diagnostics(warnings.all());
    print_site_summary(options, summary, output, "Wrote " + printable_line(output));
    if (!options.json) print("It holds grades, passwords and secret tests, so keep it private.\n");
    return Status::done;
}

Status site_restore_command(const BackupOptions& options) {
    print_site_summary(
        options, site::restore_site(options.zip, {options.contest.folder, options.contest.state_folder()}),
        options.zip, "Restored " + printable_line(options.contest.folder));
    return Status::done;
}

Status contest_backup_command(const BackupOptions& options) {
    // A site's state has a contest's database too, but a backup of that alone would lack the rest.
    if (site::kind_of_folder(options.contest.folder) != site::FolderKind::contest)
        return site_backup_command(options);
    const std::string output = checked_backup_name(options);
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

void declare_site_backup(const Subcommand& family) {
    const auto [command, options] = family.add(
        "backup", "Write the site's files and state as one zip, also while it runs", site_backup_command);
    command.one("SITE", options.contest.folder, "The folder that holds site.yaml, or a lone course's");
    command.value("--state", "DIR", options.contest.state, "The state folder; the default is SITE/state");
    command.value("--output", "FILE", options.zip, "The default is named after the site and the time");
}

void declare_site_restore(const Subcommand& family) {
    const auto [command, options] =
        family.add("restore", "Make a site's folder from a backup", site_restore_command);
    command.one("SITE", options.contest.folder, "A new or empty folder");
    command.value("--state", "DIR", options.contest.state, "A new state folder; the default is SITE/state");
    command.one("BACKUP", options.zip, "A zip that \"site backup\" wrote");
}

}  // namespace grader::cli
