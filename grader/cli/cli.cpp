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

/// Opens /dev/null for each closed standard stream, because the next file that is opened would otherwise get
/// its file descriptor.
void fill_closed_streams() {
    for (int fd = ::open("/dev/null", O_RDWR); fd >= 0; fd = ::open("/dev/null", O_RDWR)) {
        if (fd <= STDERR_FILENO) continue;
        ::close(fd);
        return;
    }
}

Status report_failure(const OutputOptions& options, const std::vector<Diagnostic>& diagnostics,
                      Status status) {
    print_diagnostics(diagnostics);
    try {
        if (options.json) print(json_document({{"diagnostics", json_of(diagnostics, {})}}));
    } catch (const std::system_error&) {
        // Writing to standard output may be what failed, and the error above has said so.
        return Status::grader_failed;
    }
    return status;
}

Status run_command(int count, char** words) {
    Invocation invocation;
    const OutputOptions& options = invocation.output;
    try {
        parse_command_line(count, words, invocation);
        if (!invocation.run) return Status::done;
        log::set_level(options.quiet     ? log::Level::quiet
                       : options.verbose ? log::Level::verbose
                                         : log::Level::normal);
        return invocation.run();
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
    // With SIGPIPE ignored, a write to a closed pipe fails and throws, so that destructors clean up as after
    // any other error.
    std::signal(SIGPIPE, SIG_IGN);
    // If the parent process ignored SIGCHLD, grader would inherit that and could not wait for its children.
    std::signal(SIGCHLD, SIG_DFL);
    const Status status = run_command(count, words);
    Interrupts::die_if_interrupted();
    return static_cast<int>(status);
}

}  // namespace grader::cli
