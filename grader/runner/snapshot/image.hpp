// This file defines the layout of a snapshot's image, which grader and its two libraries share.
//
// An image is the restorer's shared library, then a Header at `header_offset`, and then the saved pages.
// It lasts only as long as the grader process that made it, so the format has no version.
#pragma once

#include <sys/stat.h>

#include <array>
#include <cstdint>

namespace grader::runner::image {

/// A program finds the saver, or the image, at this descriptor.
inline constexpr int descriptor = 3;
inline constexpr std::uint64_t header_offset = 0x10000;

/// The restorer runs in this range of addresses, which no ordinary process uses.
inline constexpr std::uint64_t restorer_address = 0x3000'0000'0000;
inline constexpr std::uint64_t restorer_size = 0x100000;

/// This variable holds the end of the path at which the program pauses.
inline constexpr const char* pause_variable = "GRADER_PAUSE_AT";
/// The saver and the restorer exit with this status if they cannot do their work.
inline constexpr int refusal_status = 219;

using Path = std::array<char, 320>;

inline std::int64_t change_time_of(const struct stat& status) {
    return status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec;
}

/// A Region is one mapping of the saved process.
struct Region {
    /// The kernel itself makes the stack and the vDSO, so they are never mapped anew.
    enum class Kind : std::uint8_t { anonymous, private_file, shared_file, from_kernel };

    std::uint64_t start;
    std::uint64_t size;
    Kind kind;
    /// The kernel gives a child zeros in place of such a region. It holds state that no two processes may
    /// share, such as that of getrandom() from glibc 2.41 on.
    bool is_wiped_on_fork;
    int protection;
    /// This many of the header's extents, after those of the earlier regions, lie in this region.
    std::uint32_t extent_count;

    std::uint64_t file_offset;
    /// These two members show whether the file has been replaced since.
    std::uint64_t inode;
    std::int64_t changed_ns;
    Path path;
};

/// An Extent is a run of pages that the process has written to.
struct Extent {
    std::uint64_t start;
    std::uint64_t size;
};

struct Header {
    /// The process had used this much CPU time when it paused.
    std::uint64_t cpu_microseconds;
    /// The restorer refuses a process in which one of these three differs.
    std::uint64_t arguments_address;
    std::uint64_t vdso_address;
    Path working_folder;

    std::uint64_t heap_end;
    std::uint64_t thread_pointer;
    /// The restorer calls this function of the saver last.
    void (*resume)();

    std::uint32_t region_count;
    std::uint32_t extent_count;
    std::array<Extent, 2048> extents;
    std::array<Region, 640> regions;
};

inline constexpr std::uint64_t pages_offset = header_offset + sizeof(Header);
static_assert(pages_offset < restorer_size / 2, "the rest of the range is the restorer's stack");

}  // namespace grader::runner::image
