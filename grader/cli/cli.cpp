#include "cli/cli.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "base/log.hpp"
#include "cli/command_line.hpp"
#include "cli/interrupts.hpp"
#include "cli/output.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {
namespace {

/// With a standard stream closed, the next file that we open would take its place.
void fill_closed_streams() {
    for (int fd = ::open("/dev/null", O_RDWR); fd >= 0; fd = ::open("/dev/null", O_RDWR)) {
        if (fd <= STDERR_FILENO) continue;
        ::close(fd);
        return;
    }
}

Status report_failure(const Options& options, const std::vector<Diagnostic>& diagnostics, Status status) {
    print_diagnostics(diagnostics, options);
    try {
        if (options.json) print(json_document({{"diagnostics", json_of(diagnostics, {})}}));
    } catch (const std::system_error&) {
        // Standard output itself may be what failed, and that has been said.
        return Status::grader_failed;
    }
    return status;
}

Status run_command(int count, char** words) {
    Options options;
    try {
        const CommandFunction command = parse_command_line(count, words, options);
        if (command == nullptr) return Status::done;
        log::set_level(options.quiet     ? log::Level::quiet
                       : options.verbose ? log::Level::verbose
                                         : log::Level::normal);
        return command(options);
    } catch (const InputError& error) {
        return report_failure(options, error.diagnostics(), Status::unusable_input);
    } catch (const std::exception& fault) {
        return report_failure(options, {{Severity::error, "", 0, fault.what(), ""}}, Status::grader_failed);
    } catch (const Cancelled&) {
        return Status::grader_failed;
    }
}

}  // namespace

int run_command_line(int count, char** words) {
    fill_closed_streams();
    // A closed pipe becomes an error that unwinds, and so clears up, like any other.
    std::signal(SIGPIPE, SIG_IGN);
    // Whoever started us may ignore this, and then our children could not be waited for.
    std::signal(SIGCHLD, SIG_DFL);
    const Status status = run_command(count, words);
    Interrupts::die_if_interrupted();
    return static_cast<int>(status);
}

}  // namespace grader::cli
