#include "base/blob.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/checked_value.hpp"

namespace grader {
namespace {

/// A blob up to this size is kept in a string, which is cheaper than a mapping and needs no descriptor.
constexpr Bytes largest_copied_blob = 256 * KiB;

Digest digest_of_file(int fd) {
    Bytes offset = 0;
    std::string piece;
    return Digest::of_pieces([&]() -> std::string_view {
        piece = read_at(fd, offset, 64 * KiB);
        offset += piece.size();
        return piece;
    });
}

}  // namespace

struct Blob::State {
    Bytes size = 0;
    std::string small;
    Fd large;
    std::string_view bytes;

    /// A blob from refer_to() reads this file until `is_copied` says that it has been copied into `large`.
    Fd source;
    std::string source_name;
    FileStamp source_stamp;
    std::optional<FileStamp> stable_stamp;
    std::atomic<bool> is_copied = true;

    std::mutex mutex;
    std::optional<Digest> digest;

    ~State() {
        if (large) ::munmap(const_cast<char*>(bytes.data()), bytes.size());
    }

    void take_over(Fd memory_file) {
        seal(memory_file.get());
        void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, memory_file.get(), 0);
        if (address == MAP_FAILED) throw_errno("cannot map a file in memory");
        large = std::move(memory_file);
        bytes = {static_cast<const char*>(address), size};
    }

    [[noreturn]] void source_has_changed() const {
        throw std::runtime_error(source_name + " was changed while it was in use; try again");
    }

    /// Throws if the source file has been written to. The ctime is ignored, because replacing or removing the
    /// file updates the ctime, while the open descriptor still reads the same bytes.
    void check_source() const {
        const FileStamp now = FileStamp::of(source.get());
        if (now.size != size || now.modified_ns != source_stamp.modified_ns) source_has_changed();
    }

    void copy_source() {
        if (is_copied) return;
        const std::lock_guard lock(mutex);
        if (is_copied) return;
        Fd copy = memory_file("data");
        if (copy_range(source.get(), 0, size, copy.get()) != size) source_has_changed();
        check_source();
        if (digest && digest_of_file(copy.get()) != digest) source_has_changed();
        take_over(std::move(copy));
        is_copied = true;
    }
};

Blob::Blob() {
    static const Blob empty{std::string()};
    state_ = empty.state_;
}

Blob::Blob(std::string bytes) : state_(std::make_shared<State>()) {
    state_->small = std::move(bytes);
    state_->bytes = state_->small;
    state_->size = state_->small.size();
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

Blob Blob::refer_to(const std::filesystem::path& path) {
    Fd file = open_or_throw(AT_FDCWD, path, O_RDONLY);
    const FileStamp stamp = FileStamp::of(file.get());
    // A pipe has the size 0, and is read to its end. Any other small file takes a single read.
    if (stamp.size == 0) return Blob(read_all(file.get()));
    if (stamp.size <= largest_copied_blob) return Blob(read_at(file.get(), 0, stamp.size));
    Blob blob{std::string()};
    State& state = *blob.state_;
    state.size = stamp.size;
    state.source_stamp = stamp;
    if (FileStamp::if_stable(file.get()) == stamp) state.stable_stamp = stamp;
    state.source = std::move(file);
    state.source_name = path;
    state.is_copied = false;
    return blob;
}

Blob Blob::adopt(Fd memory_file) {
    const Bytes size = file_size(memory_file.get());
    if (size == 0) return {};
    if (size <= largest_copied_blob) return Blob(read_at(memory_file.get(), 0, size));
    Blob blob{std::string()};
    blob.state_->size = size;
    blob.state_->take_over(std::move(memory_file));
    return blob;
}

Bytes Blob::size() const {
    return state_->size;
}

std::string_view Blob::view() const {
    state_->copy_source();
    return state_->bytes;
}

std::string_view Blob::piece(Bytes offset, std::size_t length, std::string& buffer) const {
    offset = std::min(offset, size());
    length = std::min(length, size() - offset);
    const bool is_copied = state_->is_copied;
    if (is_copied && !state_->large) return state_->bytes.substr(offset, length);
    if (buffer.size() < length) buffer.resize(length);
    const int file = is_copied ? state_->large.get() : state_->source.get();
    if (read_at(file, offset, {buffer.data(), length}) != length) state_->source_has_changed();
    if (!is_copied) state_->check_source();
    return {buffer.data(), length};
}

Fd Blob::open() const {
    state_->copy_source();
    if (state_->large) {
        // Reopening the file needs read permission, which a sandboxed program may have removed with fchmod().
        checked(::fchmod(state_->large.get(), 0444), "cannot take over a file in memory");
        return open_or_throw(AT_FDCWD, "/proc/self/fd/" + std::to_string(state_->large.get()), O_RDONLY);
    }
    Fd copy = memory_file("data");
    write_all(copy.get(), view());
    seal(copy.get());
    checked(::lseek(copy.get(), 0, SEEK_SET), "cannot rewind a file in memory");
    return copy;
}

const Digest& Blob::digest() const {
    std::unique_lock lock(state_->mutex);
    if (state_->digest) return checked_value(state_->digest);
    lock.unlock();
    state_->copy_source();
    lock.lock();
    if (!state_->digest)
        state_->digest = state_->large ? digest_of_file(state_->large.get()) : Digest::of(state_->bytes);
    return checked_value(state_->digest);
}

const std::optional<FileStamp>& Blob::stamp() const {
    return state_->stable_stamp;
}

void Blob::set_known_digest(const Digest& digest) const {
    const std::lock_guard lock(state_->mutex);
    // copy_source() verifies the digest. If the file is already copied, that check cannot happen, so the
    // digest is ignored.
    if (!state_->digest && !state_->is_copied) state_->digest = digest;
}

}  // namespace grader
