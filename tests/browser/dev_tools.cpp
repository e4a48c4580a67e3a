#include "dev_tools.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <csignal>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::testing {
namespace {

std::vector<std::string> chromium_command(const fs::path& folder) {
    std::vector<std::string> command = split_words(
        "chromium --headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run "
        "--no-startup-window --disable-background-networking --disable-component-update --disable-sync "
        "--disable-extensions --disable-breakpad --no-proxy-server --password-store=basic "
        // Without these flags, a background tab is slowed down, and a click just after a load is lost.
        "--disable-background-timer-throttling --disable-renderer-backgrounding --allow-pre-commit-input "
        "--disable-features=PaintHolding");
    if (::geteuid() == 0) command.emplace_back("--no-sandbox");
    command.emplace_back("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    command.push_back("--user-data-dir=" + (folder / "profile").native());
    return command;
}

/// Starts Chromium in its own process group. Chromium reads from descriptor 3 and writes to descriptor 4.
pid_t start_chromium(const fs::path& folder, int channel) {
    std::vector<std::string> command = chromium_command(folder);
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t index = 0; index < command.size(); ++index) arguments[index] = command[index].data();
    const fs::path log = folder / "log";
    posix_spawn_file_actions_t files;
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_adddup2(&files, channel, 3);
    ::posix_spawn_file_actions_adddup2(&files, channel, 4);
    ::posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
    ::posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t process = 0;
    const int error = ::posix_spawnp(&process, arguments[0], &files, &attributes, arguments.data(), environ);
    ::posix_spawn_file_actions_destroy(&files);
    ::posix_spawnattr_destroy(&attributes);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start chromium");
    return process;
}

}  // namespace

DevTools::DevTools() {
    std::array<int, 2> ends{};
    checked(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "cannot make a channel");
    channel_ = Fd(ends[0]);
    const Fd theirs(ends[1]);
    process_ = start_chromium(folder_.path(), theirs.get());
}

DevTools::~DevTools() {
    // Chromium cleans up and exits when its pipe closes. The process is reaped last, so its group's id cannot
    // be reused meanwhile.
    channel_ = Fd();
    siginfo_t ended{};
    for (int tries = 0; tries < 500 && ended.si_pid == 0; ++tries) {
        ::usleep(10'000);
        ::waitid(P_PID, static_cast<id_t>(process_), &ended, WEXITED | WNOHANG | WNOWAIT);
    }
    ::kill(-process_, SIGKILL);
    ::waitpid(process_, nullptr, 0);
}

std::int64_t DevTools::send(const std::string& session, const std::string& method,
                            const boost::json::object& parameters) {
    boost::json::object message{{"id", ++last_id_}, {"method", method}, {"params", parameters}};
    if (!session.empty()) message["sessionId"] = session;
    const std::string bytes = boost::json::serialize(message) + '\0';
    for (std::string_view rest = bytes; !rest.empty();) {
        const ssize_t count = ::send(channel_.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
        rest.remove_prefix(static_cast<std::size_t>(checked(count, "cannot write to chromium")));
    }
    return last_id_;
}

boost::json::object DevTools::call(const std::string& session, const std::string& method,
                                   const boost::json::object& parameters) {
    const std::int64_t id = send(session, method, parameters);
    if (!run_until([&] { return answers_.contains(id); }, browser_patience))
        throw std::runtime_error("chromium did not answer " + method + boost::json::serialize(parameters));
    boost::json::object answer = std::move(answers_.extract(id).mapped());
    if (answer.contains("error"))
        throw std::runtime_error(method + ": " + boost::json::serialize(answer["error"]));
    return std::move(answer["result"].as_object());
}

bool DevTools::run_until(const std::function<bool()>& condition, Duration timeout) {
    const auto end = std::chrono::steady_clock::now() + timeout;
    while (!condition()) {
        const auto left = std::chrono::ceil<Duration>(end - std::chrono::steady_clock::now());
        if (left <= Duration(0)) return false;
        receive(left);
    }
    return true;
}

void DevTools::receive(Duration timeout) {
    pollfd watched{channel_.get(), POLLIN, 0};
    if (::poll(&watched, 1,
               static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(timeout).count())) <= 0)
        return;
    std::array<char, 64 * KiB> buffer;
    const ssize_t count = ::read(channel_.get(), buffer.data(), buffer.size());
    if (count <= 0) throw std::runtime_error("chromium has ended: " + read_file(folder_.path() / "log"));
    input_.append(buffer.data(), static_cast<std::size_t>(count));
    for (std::size_t end = input_.find('\0'); end != std::string::npos; end = input_.find('\0')) {
        const std::string text = input_.substr(0, end);
        input_.erase(0, end + 1);
        deliver(std::move(boost::json::parse(text).as_object()));
    }
}

void DevTools::deliver(boost::json::object message) {
    if (message.contains("id")) {
        const std::int64_t id = message["id"].as_int64();
        answers_[id] = std::move(message);
        return;
    }
    const auto listener = listeners_.find(string_at(message["sessionId"], ""));
    if (listener == listeners_.end()) return;
    const std::string event = string_at(message["method"], "");
    listener->second(event, message["params"].as_object());
}

std::string string_at(const boost::json::value& value, std::string_view pointer) {
    boost::system::error_code error;
    const boost::json::value* found = value.find_pointer(pointer, error);
    return found != nullptr && found->is_string() ? std::string(found->get_string()) : "";
}

}  // namespace grader::testing
