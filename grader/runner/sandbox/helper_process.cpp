#include "runner/sandbox/helper_process.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/process.hpp"
#include "runner/sandbox/box_user.hpp"
#include "runner/sandbox/cgroup_home.hpp"
#include "runner/sandbox/output_pipes.hpp"
#include "runner/sandbox/shared_core.hpp"

namespace grader::runner {
namespace {

bool anyone_may_enter(const fs::path& folder) {
    std::error_code error;
    for (fs::path step = fs::canonical(folder, error); step.has_relative_path(); step = step.parent_path()) {
        if ((fs::status(step).permissions() & fs::perms::others_exec) == fs::perms::none) return false;
    }
    return !error;
}

/// How far a program gets past the limit before it is stopped depends on the machine, so the excess is cut
/// off.
void cut_excess(const Fd& stream, Bytes limit) {
    if (stream && file_size(stream.get()) > limit + 1)
        checked(::ftruncate(stream.get(), static_cast<off_t>(limit + 1)), "cannot cut the output");
}

TemporaryFolder folder_for(uid_t user) {
    if (user == 0) return {};
    const std::string preferred = environment_variable("TMPDIR").value_or("/tmp");
    TemporaryFolder folder(anyone_may_enter(preferred) ? preferred : "/tmp");
    checked(::fchown(folder.fd(), user, user), "cannot give the sandbox a folder");
    return folder;
}

}  // namespace

pid_t spawn_helper(Fd& channel) {
    std::array<int, 2> ends{};
    checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()),
            "cannot make a socket pair");
    channel = Fd(ends[0]);
    return start_with_channel(sandbox_helper_program(), Fd(ends[1]).get());
}

HelperProcess::HelperProcess(protocol::Setup setup, const CgroupHome* cgroups) : setup_(std::move(setup)) {
    try {
        start(cgroups);
    } catch (...) {
        stop();
        throw;
    }
}

HelperProcess::~HelperProcess() {
    stop();
}

void HelperProcess::start(const CgroupHome* cgroups) {
    setup_.user = choose_box_user();
    if (setup_.isolation != Isolation::namespaces)
        setup_.folder = folder_.emplace(folder_for(setup_.user)).path();

    pid_ = spawn_helper(channel_);

    if (cgroups != nullptr) cgroups_ = cgroups->make_for_helper(pid_, setup_.user);
    std::vector<int> fds(cgroups_.size());
    std::ranges::transform(cgroups_, fds.begin(), &TemporaryFolder::fd);
    protocol::send(channel_.get(), wire::encode(setup_), fds);
    await_reply();
}

void HelperProcess::stop() {
    if (pid_ == 0) return;
    // The socket closes when the helper and its init are both gone, even if someone killed one of them.
    ::shutdown(channel_.get(), SHUT_WR);
    char unread = 0;
    while (TEMP_FAILURE_RETRY(::recv(channel_.get(), &unread, 1, 0)) > 0) {
    }
    TEMP_FAILURE_RETRY(::waitpid(pid_, nullptr, 0));
}

bool HelperProcess::has_ended() const {
    siginfo_t ending{};
    return ::waitid(P_PID, static_cast<id_t>(pid_), &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ending.si_pid != 0;
}

void HelperProcess::choose_program_slot(const Blob& program, protocol::RunMessage& message) {
    auto* program_slot =
        std::ranges::find(program_slots_, std::optional(program.digest()), &ProgramSlot::program);
    message.brings_program = program_slot == program_slots_.end();
    if (message.brings_program)
        program_slot = std::ranges::min_element(program_slots_, {}, &ProgramSlot::last_used);
    *program_slot = {program.digest(), ++runs_};
    message.program_slot = static_cast<std::uint8_t>(program_slot - program_slots_.begin());
}

RunOutcome HelperProcess::run(const RunRequest& request, const std::stop_token& stop) {
    protocol::RunMessage message;
    message.command = request.command;
    message.brings_files = request.files.size() > 0;
    message.collect = request.collect;
    message.programs_core = request.core;
    choose_program_slot(request.program, message);

    std::vector<int> fds;
    const auto attach = [&](Fd fd) {
        fds.push_back(fd.get());
        return fd;
    };
    if (request.pass_streams) {
        message.command.limits.output = 0;
        fds = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
    }
    std::array<Fd, 2> pipes;
    if (request.pipes != nullptr) {
        pipes = {attach(std::move(request.pipes->at(0))), attach(std::move(request.pipes->at(1)))};
        // The sandbox's own user must be able to open the pipes again as /dev/stdin and /dev/stdout.
        for (const Fd& pipe : pipes) ::fchmod(pipe.get(), 0666);
    }
    const bool is_captured = fds.empty();
    const Fd input = is_captured ? attach(request.input.open()) : Fd();
    Fd output = is_captured ? memory_file("output") : Fd();
    Fd errors = request.pass_streams ? Fd() : memory_file("errors");
    std::optional<OutputPipes> output_pipes;
    if (is_captured && request.writes_to_pipes)
        output_pipes.emplace(output.get(), errors.get(), message.command.limits.output);
    const std::array streams =
        output_pipes ? output_pipes->write_ends() : std::array{output.get(), errors.get()};
    std::ranges::copy_if(streams, std::back_inserter(fds), [](int fd) { return fd >= 0; });
    const Fd program = message.brings_program ? attach(request.program.open()) : Fd();
    const Fd files = message.brings_files ? attach(request.files.open()) : Fd();
    Fd collected = message.collect.empty() ? Fd() : attach(memory_file("files"));
    // If the lent file cannot be opened, the program runs without it.
    const Fd lent = request.lent ? try_open(AT_FDCWD, request.lent->path, O_RDONLY) : Fd();
    if (lent) {
        message.lent_name = checked_value(request.lent).name;
        fds.push_back(lent.get());
    }
    message.brings_snapshot = request.snapshot.size() > 0;
    const Fd snapshot = message.brings_snapshot ? attach(request.snapshot.open()) : Fd();

    message.fifo_count = static_cast<std::uint32_t>(request.fifos.size());
    fds.insert(fds.end(), request.fifos.begin(), request.fifos.end());

    std::optional<SharedCore> core;
    if (is_captured && last_run_was_short_) {
        core.emplace().move_this_thread_there();
        message.inits_core = core->number();
    }
    protocol::send(channel_.get(), wire::encode(message), fds);
    pipes = {};
    const std::stop_callback cancel(stop, [&] {
        ::send(channel_.get(), protocol::cancel.data(), protocol::cancel.size(), MSG_NOSIGNAL);
    });
    const auto adopt = [](Fd& file) { return file ? Blob::adopt(std::move(file)) : Blob(); };
    const bool has_overflowed = output_pipes && !output_pipes->copy_until(channel_.get());
    RunResult result = await_reply();
    if (has_overflowed && result.ending != Ending::cancelled) result.ending = Ending::output_limit;
    if (result.ending == Ending::output_limit) {
        for (const Fd* stream : {&output, &errors}) cut_excess(*stream, message.command.limits.output);
    }
    last_run_was_short_ = result.wall < std::chrono::milliseconds(5);
    return {result, adopt(output), adopt(errors), adopt(collected)};
}

RunResult HelperProcess::await_reply() const {
    const std::optional<protocol::Message> message = protocol::receive(channel_.get());
    if (!message) throw std::runtime_error(helper_was_killed);
    const auto reply = wire::decode<protocol::ResultMessage>(message->bytes);
    if (!reply.fault.empty()) throw std::runtime_error(reply.fault);
    return reply.result;
}

}  // namespace grader::runner
