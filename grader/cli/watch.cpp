#include "cli/watch.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "base/base.hpp"
#include "base/digest.hpp"
#include "base/parallel.hpp"

namespace grader::cli {
namespace {

/// Returns a digest of the files' sizes and change times (ctime). Unlike inotify, polling follows symlinks
/// out of a package, and works on network and Windows drives.
Digest state_of(const std::vector<fs::path>& paths, const std::vector<fs::path>& own_outputs) {
    std::string state;
    const auto add = [&](const fs::path& path) {
        struct stat status{};
        std::error_code error;
        const auto is_this = [&](const fs::path& output) { return fs::equivalent(path, output, error); };
        if (::stat(path.c_str(), &status) != 0 || std::ranges::any_of(own_outputs, is_this)) return;
        state += wire::encode(path.native()) + wire::encode(status.st_size) +
                 wire::encode(status.st_ctim.tv_sec) + wire::encode(status.st_ctim.tv_nsec);
    };
    for (const fs::path& path : paths) {
        try {
            if (!fs::is_directory(path)) add(path);
            for (const std::string& name : files_beneath(path)) add(path / name);
        } catch (const std::runtime_error& fault) {
            state += fault.what();
        }
    }
    return Digest::of(state);
}

/// Returns false if a stop was requested during the pause.
bool pause_briefly(const std::stop_token& stop) {
    return sleep_unless_stopped(std::chrono::milliseconds(250), stop);
}

}  // namespace

void repeat_on_change(const std::vector<fs::path>& paths, const std::vector<fs::path>& own_outputs,
                      const std::stop_token& stop, const std::function<void(const std::stop_token&)>& work) {
    for (Digest state = state_of(paths, own_outputs);;) {
        std::stop_source outdated;
        const std::stop_callback pass_on(stop, [&] { outdated.request_stop(); });
        std::jthread watcher([&](const std::stop_token& abandoned) {
            while (!stop.stop_requested() && pause_briefly(abandoned) &&
                   state_of(paths, own_outputs) == state) {
            }
            outdated.request_stop();
        });
        try {
            work(outdated.get_token());
        } catch (const Cancelled&) {
            throw_if_cancelled(stop);
        }
        watcher.join();
        // An editor or a checkout writes several files in a row, so this loop waits until the files stop
        // changing.
        for (Digest before; before != state && pause_briefly(stop);)
            before = std::exchange(state, state_of(paths, own_outputs));
        throw_if_cancelled(stop);
    }
}

}  // namespace grader::cli
