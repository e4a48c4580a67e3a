#include "runner/sandbox/output_pipes.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace grader::runner {

OutputPipes::OutputPipes(int output, int errors, Bytes limit) : files_{output, errors}, room_(limit + 1) {
    for (std::size_t stream = 0; stream < files_.size(); ++stream) {
        make_pipe(read_ends_.at(stream), write_ends_.at(stream));
        // The program can open the read end too, and take data that poll() has announced, so no read may
        // wait.
        checked(::fcntl(read_ends_.at(stream).get(), F_SETFL, O_NONBLOCK), "cannot make a pipe");
        // The sandbox's own user must be able to open the pipe again by its name.
        ::fchmod(write_ends_.at(stream).get(), 0666);
    }
}

bool OutputPipes::copy_once() {
    std::array<char, 64 * KiB> buffer{};
    const Bytes room_before = room_;
    for (std::size_t stream = 0; stream < files_.size(); ++stream) {
        const ssize_t count =
            ::read(read_ends_.at(stream).get(), buffer.data(), std::min<Bytes>(buffer.size(), room_));
        if (count <= 0) continue;
        write_all(files_.at(stream), {buffer.data(), static_cast<std::size_t>(count)});
        room_ -= static_cast<Bytes>(count);
    }
    return room_ < room_before;
}

bool OutputPipes::copy_until(int end) {
    // The write ends stay open here too, so a pipe is readable only while it holds data.
    std::array<pollfd, 3> waits = {
        {{end, POLLIN, 0}, {read_ends_[0].get(), POLLIN, 0}, {read_ends_[1].get(), POLLIN, 0}}};
    while (room_ > 0 && waits.front().revents == 0) {
        if (::poll(waits.data(), waits.size(), -1) < 0 && errno != EINTR)
            throw_errno("cannot wait for output");
        while (copy_once()) continue;
    }
    read_ends_ = {};
    return room_ > 0;
}

}  // namespace grader::runner
