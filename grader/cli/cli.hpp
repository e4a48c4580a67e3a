// The area `cli` has the commands, one to a file, and connects the other areas.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/sandbox/host.hpp"

namespace grader::cli {

/// The exit statuses. Where several apply, the highest is given.
enum class Status { done = 0, found_something = 1, unusable_input = 2, grader_failed = 3 };

/// Everything that can be said on the command line. Each command offers the part that applies to it.
struct Options {
    std::vector<std::string> problems;
    std::vector<std::string> submissions;
    /// For `exec`, the program's arguments; for `compare`, its flags.
    std::vector<std::string> arguments;
    std::string answer;
    std::string output;
    std::string format;
    std::string html;
    std::string junit;
    std::string cache_action;
    std::string roster;
    std::string layout;
    std::string show;
    std::vector<std::string> base;
    std::vector<std::string> earlier;

    bool json = false;
    bool verbose = false;
    bool quiet = false;
    unsigned jobs = 0;
    runner::HostOptions host;

    std::optional<double> time_limit;
    std::optional<std::uint64_t> memory_limit;
    std::optional<std::uint64_t> output_limit;
    std::string language;
    std::string entry_point;
    std::optional<std::string> compare_flags;
    std::string checker;
    std::vector<std::string> tests;
    bool all_tests = false;
    bool rerun = false;
    bool diagnose = false;
    bool force = false;
    bool strict = false;
    bool check = false;
    bool explain = false;
    bool watch = false;
    bool save = false;
    std::string solution;
    std::string files;
    std::string kind;
    std::string type;
    std::vector<std::string> generators;
    std::optional<double> seconds;
    std::optional<double> shrink_seconds;
    std::optional<std::uint64_t> cases;
    std::uint32_t seed = 1;

    std::string contest;
    std::string url;
    std::string listen;
    std::string state;
    std::string certificate;
    std::string key;
    std::string backup;
    unsigned new_teams = 0;
    bool reset = false;
    /// In KiB. Only a contest's problems.yaml gives it.
    std::optional<std::uint64_t> code_limit;

    std::string queue;
    std::string queue_credentials;
    std::optional<double> queue_deadline;
    /// The certificate to trust, for the queue or for `submit`.
    std::string authority;
    std::string metrics;
    std::string name;
    std::string languages;

    std::string user;
    std::string problem;
    bool no_wait = false;
    bool forget = false;
};

Status judge_command(const Options& options);
Status verify_command(const Options& options);
Status generate_command(const Options& options);
Status stress_command(const Options& options);
Status mutate_command(const Options& options);
Status new_command(const Options& options);
Status grade_command(const Options& options);
Status similar_command(const Options& options);
Status serve_command(const Options& options);
Status contest_check_command(const Options& options);
Status contest_backup_command(const Options& options);
Status contest_restore_command(const Options& options);
Status contest_accounts_command(const Options& options);
Status submit_command(const Options& options);
Status worker_command(const Options& options);
Status export_command(const Options& options);
Status exec_command(const Options& options);
Status compare_command(const Options& options);
Status doctor_command(const Options& options);
Status cache_command(const Options& options);

/// The whole program.
int run_command_line(int count, char** words);

}  // namespace grader::cli
