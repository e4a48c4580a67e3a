#include "base/process.hpp"

#include <poll.h>
#include <sys/syscall.h>

#include <boost/version.hpp>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/env.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/io.hpp>
#include <boost/process/v1/posix.hpp>
#include <boost/process/v1/start_dir.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/posix.hpp>
#include <boost/process/start_dir.hpp>
namespace bp = boost::process;
#endif

#include "base/fd.hpp"

namespace grader {

pid_t start_with_channel(const std::filesystem::path& program, int channel) {
    try {
        bp::child child(bp::exe = program.string(), bp::posix::fd.bind(STDIN_FILENO, channel),
                        bp::std_out > bp::null, bp::environment());
        child.detach();
        return child.id();
    } catch (const bp::process_error& error) {
        throw std::system_error(error.code(), "cannot start " + program.string());
    }
}

std::optional<std::string> output_of(const std::filesystem::path& program,
                                     const std::vector<std::string>& args) {
    constexpr int patience_ms = 10'000;
    const Fd output = memory_file("output");
    std::error_code error;
    bp::child child(bp::exe = program.string(), bp::args = args, bp::start_dir = "/", (bp::std_in < bp::null),
                    bp::posix::fd.bind(STDOUT_FILENO, output.get()), (bp::std_err > bp::null), error);
    if (error) return std::nullopt;
    const Fd watched(static_cast<int>(::syscall(SYS_pidfd_open, child.id(), 0)));
    pollfd ended{watched.get(), POLLIN, 0};
    if (watched && ::poll(&ended, 1, patience_ms) == 0) ::kill(child.id(), SIGKILL);
    child.wait(error);
    if (error || child.native_exit_code() != 0) return std::nullopt;
    return read_at(output.get(), 0, file_size(output.get()));
}

}  // namespace grader
