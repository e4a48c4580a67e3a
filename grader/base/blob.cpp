#include "base/blob.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <mutex>

namespace grader {
namespace {

/// Below this size, a copy is cheaper than a mapping and holds no descriptor.
constexpr Bytes largest_copied_blob = 256 * KiB;

}  // namespace

struct Blob::State {
    std::string small;
    Fd large;
    std::string_view bytes;
    std::once_flag hashed;
    Digest digest;

    ~State() {
        if (large) ::munmap(const_cast<char*>(bytes.data()), bytes.size());
    }
};

Blob::Blob() {
    static const Blob empty{std::string()};
    state_ = empty.state_;
}

Blob::Blob(std::string bytes) : state_(std::make_shared<State>()) {
    state_->small = std::move(bytes);
    state_->bytes = state_->small;
}

Blob Blob::read(const std::filesystem::path& path) {
    return read(open_or_throw(AT_FDCWD, path, O_RDONLY).get());
}

Blob Blob::read(int fd) {
    const Bytes size = file_size(fd);
    if (size <= largest_copied_blob) return Blob(read_all(fd));
    Fd copy = memory_file("data");
    copy_range(fd, static_cast<Bytes>(checked(::lseek(fd, 0, SEEK_CUR), "cannot read")), size, copy.get());
    return adopt(std::move(copy));
}

Blob Blob::adopt(Fd memory_file) {
    const Bytes size = file_size(memory_file.get());
    if (size <= largest_copied_blob) return Blob(read_at(memory_file.get(), 0, size));
    seal(memory_file.get());
    // The program that wrote the file may have taken away the permission to open it again.
    checked(::fchmod(memory_file.get(), 0444), "cannot take over a file in memory");
    void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, memory_file.get(), 0);
    if (address == MAP_FAILED) throw_errno("cannot map a file in memory");
    Blob blob{std::string()};
    blob.state_->large = std::move(memory_file);
    blob.state_->bytes = {static_cast<const char*>(address), size};
    return blob;
}

std::string_view Blob::view() const {
    return state_->bytes;
}

const Digest& Blob::digest() const {
    std::call_once(state_->hashed, [&] { state_->digest = Digest::of(view()); });
    return state_->digest;
}

Fd Blob::open() const {
    if (state_->large) {
        return open_or_throw(AT_FDCWD, "/proc/self/fd/" + std::to_string(state_->large.get()), O_RDONLY);
    }
    Fd copy = memory_file("data");
    write_all(copy.get(), view());
    seal(copy.get());
    checked(::lseek(copy.get(), 0, SEEK_SET), "cannot rewind a file in memory");
    return copy;
}

}  // namespace grader
