// This file writes the memory of the process, and the list of its mappings, to the image.
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <span>
#include <string_view>

#include "runner/snapshot/image.hpp"
#include "runner/snapshot/libraries/saver.hpp"

namespace grader::runner::image {
namespace {

constexpr std::uint64_t page_size = 4096;

Header header;

/// An extent takes in a small gap, such as Python leaves between its arenas, so that it can use huge pages.
void add_page(Region& region, std::uint64_t page) {
    const std::uint64_t largest_gap = region.kind == Region::Kind::anonymous ? 4 * page_size : 0;
    if (region.extent_count > 0) {
        Extent& last = header.extents[header.extent_count - 1];
        if (page - (last.start + last.size) <= (last.size >= 64 * page_size ? largest_gap : 0)) {
            last.size = page + page_size - last.start;
            return;
        }
    }
    require(header.extent_count < header.extents.size(), "its memory is in too many pieces");
    header.extents[header.extent_count++] = {page, page_size};
    ++region.extent_count;
}

/// Adds the pages that belong to this process alone. proc_pid_pagemap(5) explains the bits.
void add_written_pages(Region& region, int page_map) {
    constexpr std::uint64_t is_present_or_swapped = 3ULL << 62;
    constexpr std::uint64_t is_of_file = 1ULL << 61;
    std::array<std::uint64_t, 512> entries;
    for (std::uint64_t page = region.start; page < region.start + region.size; page += page_size) {
        const std::size_t index = (page - region.start) / page_size % entries.size();
        if (index == 0) {
            const auto offset = static_cast<off_t>(page / page_size * sizeof entries[0]);
            require(::pread(page_map, entries.data(), sizeof entries, offset) > 0,
                    "its pages cannot be listed");
        }
        if ((entries[index] & is_present_or_swapped) != 0 && (entries[index] & is_of_file) == 0)
            add_page(region, page);
    }
}

void describe_file(Region& region, std::string_view path) {
    // The state of a library that is not Python's own could hold a random seed, as NumPy's does.
    require(path.find("-packages/") == std::string_view::npos, "it has loaded a native extension");
    require(path.size() < region.path.size(), "a library's path is too long");
    std::ranges::copy(path, region.path.begin());
    struct stat status{};
    require(::syscall(SYS_stat, region.path.data(), &status) == 0, "a library is gone");
    region.inode = status.st_ino;
    region.changed_ns = change_time_of(status);
}

/// Adds the region that a line of /proc/self/maps describes.
void add_region(char* line, int page_map) {
    using enum Region::Kind;
    Region region{};
    region.start = std::strtoull(line, &line, 16);
    region.size = std::strtoull(line + 1, &line, 16) - region.start;
    const char* permissions = line + 1;
    region.protection = (permissions[0] == 'r' ? PROT_READ : 0) | (permissions[1] == 'w' ? PROT_WRITE : 0) |
                        (permissions[2] == 'x' ? PROT_EXEC : 0);
    const bool is_shared = permissions[3] == 's';
    region.file_offset = std::strtoull(line + 6, &line, 16);
    const std::string_view name = line + std::strcspn(line, "/[");
    if (name == "[vsyscall]") return;
    require(!is_shared || (region.protection & PROT_WRITE) == 0, "it has shared memory");
    require(
        region.start >= restorer_address + restorer_size || region.start + region.size <= restorer_address,
        "it uses the restorer's addresses");

    if (name.starts_with("/memfd:")) {
        // This library itself has no path to be mapped from.
        for (std::uint64_t at = 0; at < region.size && region.protection != PROT_NONE; at += page_size)
            add_page(region, region.start + at);
    } else if (name.starts_with("[v")) {
        region.kind = from_kernel;
    } else {
        region.kind = name == "[stack]"        ? from_kernel
                      : !name.starts_with('/') ? anonymous
                      : is_shared              ? shared_file
                                               : private_file;
        if (name.starts_with('/')) describe_file(region, name);
        if (region.protection != PROT_NONE) add_written_pages(region, page_map);
    }
    require(header.region_count < header.regions.size(), "it has too many mappings");
    header.regions[header.region_count++] = region;
}

/// In /proc/self/smaps, each line of /proc/self/maps is followed by fields whose names start with a capital.
void add_regions(char* lines, int page_map) {
    while (*lines != '\0') {
        char* line = ::strsep(&lines, "\n");
        if (*line < 'A' || *line > 'Z') {
            add_region(line, page_map);
        } else if (std::string_view(line).starts_with("VmFlags:") && std::strstr(line, " wf") != nullptr) {
            Region& region = header.regions[header.region_count - 1];
            region.is_wiped_on_fork = true;
            header.extent_count -= region.extent_count;
            region.extent_count = 0;
        }
    }
}

void write_at(std::uint64_t offset, std::uint64_t address, std::uint64_t size) {
    require(::syscall(SYS_pwrite64, STDOUT_FILENO, address, size, offset) == static_cast<long>(size),
            "its memory cannot be written");
}

}  // namespace

void write_image(char** arguments, const void* thread_pointer, void (*resume)()) {
    timespec used{};
    ::clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    header.cpu_microseconds = static_cast<std::uint64_t>(used.tv_sec * 1'000'000 + used.tv_nsec / 1000);
    require(::getcwd(header.working_folder.data(), header.working_folder.size()) != nullptr,
            "its folder's path is too long");
    header.arguments_address = reinterpret_cast<std::uint64_t>(arguments);
    header.vdso_address = ::getauxval(AT_SYSINFO_EHDR);
    header.heap_end = static_cast<std::uint64_t>(::syscall(SYS_brk, 0));
    header.thread_pointer = reinterpret_cast<std::uint64_t>(thread_pointer);
    header.resume = resume;

    const int page_map = ::open("/proc/self/pagemap", O_RDONLY);
    add_regions(read_proc_file("/proc/self/smaps"), page_map);
    std::uint64_t offset = pages_offset;
    for (const Extent& extent : std::span(header.extents.data(), header.extent_count)) {
        write_at(offset, extent.start, extent.size);
        offset += extent.size;
    }
    write_at(header_offset, reinterpret_cast<std::uint64_t>(&header), sizeof header);
    ::_exit(0);
}

}  // namespace grader::runner::image
