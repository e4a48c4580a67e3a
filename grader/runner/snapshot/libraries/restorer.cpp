// This library replaces the memory of the process that loads it with the memory in a snapshot's image.
//
// LD_AUDIT names it, so the dynamic linker runs it before it has loaded any other library. It therefore has
// no C library, and it has no variables, since it moves its own code out of the way first.
#include <asm/prctl.h>
#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <span>

#include "runner/snapshot/image.hpp"

/// The linker puts this symbol at the start of the library.
extern "C" [[gnu::visibility("hidden")]] const char __ehdr_start;

namespace grader::runner::image {
namespace {

using Word = std::uint64_t;

Word address_of(const void* object) {
    return reinterpret_cast<Word>(object);
}

Word system_call(long number, Word first, Word second = 0, Word third = 0, Word fourth = 0, Word fifth = 0,
                 Word sixth = 0) {
    auto result = static_cast<Word>(number);
    asm volatile("mov %4, %%r10; mov %5, %%r8; mov %6, %%r9; syscall"
                 : "+a"(result)
                 : "D"(first), "S"(second), "d"(third), "r"(fourth), "r"(fifth), "r"(sixth)
                 : "rcx", "r8", "r9", "r10", "r11", "memory");
    return result;
}

void require(bool condition) {
    if (!condition) system_call(SYS_exit_group, refusal_status);
}

void map_at(Word start, Word size, int protection, int flags, Word file = ~Word{}, Word offset = 0) {
    require(system_call(SYS_mmap, start, size, static_cast<Word>(protection), static_cast<Word>(flags), file,
                        offset) == start);
}

bool are_equal(const Path& left, const Path& right) {
    std::size_t index = 0;
    while (left[index] == right[index] && left[index] != '\0') ++index;
    return left[index] == right[index];
}

/// The regions of one library follow each other, so its file stays open until another is needed.
class MappedFile {
public:
    Word open(const Region& region) {
        if (path_ != nullptr && are_equal(*path_, region.path)) return file_;
        close();
        path_ = &region.path;
        file_ = system_call(SYS_open, address_of(path_), O_RDONLY);
        struct stat status;
        require(system_call(SYS_fstat, file_, address_of(&status)) == 0);
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the kernel has set `status`.
        require(status.st_ino == region.inode && change_time_of(status) == region.changed_ns);
        return file_;
    }

    void close() const {
        if (path_ != nullptr) system_call(SYS_close, file_);
    }

private:
    const Path* path_ = nullptr;
    Word file_ = 0;
};

/// Removes what the dynamic linker has mapped so far.
void clear_address_space(std::span<const Region> regions) {
    Word start = restorer_address + restorer_size;
    for (const Region& region : regions) {
        if (region.kind != Region::Kind::from_kernel) continue;
        if (region.start > start) system_call(SYS_munmap, start, region.start - start);
        start = region.start + region.size;
    }
}

void map_region(const Region& region, int protection, MappedFile& file) {
    using enum Region::Kind;
    const int flags = MAP_FIXED | (region.kind == shared_file ? MAP_SHARED : MAP_PRIVATE);
    if (region.kind == anonymous) {
        map_at(region.start, region.size, protection, flags | MAP_ANONYMOUS);
        if (region.is_wiped_on_fork)
            require(system_call(SYS_madvise, region.start, region.size, MADV_WIPEONFORK) == 0);
    } else if (region.kind != from_kernel) {
        map_at(region.start, region.size, protection, flags, file.open(region), region.file_offset);
    }
}

/// The pages are copied and not mapped, so that they count as the program's memory, as after an ordinary
/// start.
void read_extent(const Extent& extent, Word offset) {
    // Making the pages is most of a restore's work. It is quickest with huge pages, and in one call.
    constexpr Word huge_page = 0x200000;
    const Word first = (extent.start + huge_page - 1) / huge_page;
    if (const Word last = (extent.start + extent.size) / huge_page; first < last)
        system_call(SYS_madvise, first * huge_page, (last - first) * huge_page, MADV_HUGEPAGE);
    system_call(SYS_madvise, extent.start, extent.size, MADV_POPULATE_WRITE);
    require(system_call(SYS_pread64, descriptor, extent.start, extent.size, offset) == extent.size);
}

[[gnu::noinline]] void restore(const Header& header, Word arguments_address, Word vdso_address) {
    Path folder;
    require(system_call(SYS_getcwd, address_of(&folder), sizeof folder) <= sizeof folder);
    require(arguments_address == header.arguments_address && vdso_address == header.vdso_address &&
            are_equal(folder, header.working_folder));

    const std::span regions(header.regions.data(), header.region_count);
    clear_address_space(regions);
    require(system_call(SYS_brk, header.heap_end) == header.heap_end);
    MappedFile file;
    const Extent* extent = header.extents.data();
    Word offset = pages_offset;
    for (const Region& region : regions) {
        const int protection = region.extent_count > 0 ? PROT_READ | PROT_WRITE : region.protection;
        map_region(region, protection, file);
        for (const Extent* end = extent + region.extent_count; extent != end; offset += extent++->size)
            read_extent(*extent, offset);
        if (protection != region.protection)
            require(system_call(SYS_mprotect, region.start, region.size,
                                static_cast<Word>(region.protection)) == 0);
    }
    file.close();
    require(system_call(SYS_arch_prctl, ARCH_SET_FS, header.thread_pointer) == 0);
    header.resume();
}

Word find_vdso(char** environment) {
    while (*environment != nullptr) ++environment;
    const auto* entry = reinterpret_cast<const Elf64_auxv_t*>(environment + 1);
    while (entry->a_type != AT_SYSINFO_EHDR && entry->a_type != AT_NULL) ++entry;
    return entry->a_un.a_val;
}

/// Calls restore() in a second mapping of this library and on a stack of its own, because the image covers
/// both the first mapping and the process's stack.
[[gnu::constructor]] void move_and_restore(int /*count*/, char** arguments, char** environment) {
    map_at(restorer_address, restorer_size, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE);
    map_at(restorer_address, pages_offset, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_FIXED, descriptor);
    const Word moved = reinterpret_cast<Word>(&restore) - address_of(&__ehdr_start) + restorer_address;
    asm volatile("mov %0, %%rsp; call *%1"
                 :
                 : "r"(restorer_address + restorer_size), "r"(moved), "D"(restorer_address + header_offset),
                   "S"(arguments), "d"(find_vdso(environment))
                 : "memory");
    __builtin_unreachable();
}

}  // namespace
}  // namespace grader::runner::image
