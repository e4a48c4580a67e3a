#include "runner/sandbox/helper/workspace.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <ranges>
#include <system_error>

#include "runner/sandbox/helper/file_view.hpp"
#include "runner/sandbox/helper/namespaces.hpp"

namespace grader::runner::helper {
namespace {

constexpr std::size_t max_scratch_files = 4096;
/// The copies of a program's files get this modification time, which later shows that a copy was not changed.
constexpr timespec time_of_copies{1'000'000'000, 0};

void make_folder(int parent, const std::string& name) {
    if (::mkdirat(parent, name.c_str(), 0755) != 0 && errno != EEXIST) throw_errno("cannot make " + name);
}

void make_parents(int folder, const std::string& name) {
    for (auto slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1)) {
        make_folder(folder, name.substr(0, slash));
    }
}

Fd create_file(int folder, const BundleEntry& entry) {
    make_parents(folder, entry.name);
    return open_or_throw(folder, entry.name, O_WRONLY | O_CREAT | O_EXCL, entry.executable ? 0755 : 0644);
}

/// The contents never pass through init's memory, because a program's peak resident size (ru_maxrss) starts
/// from its parent's.
void write_files(int folder, int bundle, const std::vector<BundleEntry>& entries) {
    for (const BundleEntry& entry : entries)
        copy_range(bundle, entry.offset, entry.size, create_file(folder, entry).get());
}

std::vector<BundleEntry> list_files(const std::string& folder) {
    std::vector<BundleEntry> entries;
    walk_folder(folder, [&](const std::string& path, const struct stat& status) {
        if (S_ISREG(status.st_mode))
            entries.push_back({path, (status.st_mode & S_IXUSR) != 0, static_cast<Bytes>(status.st_size)});
        return true;
    });
    return entries;
}

void remove_or_complain(const std::string& path) {
    try {
        remove_tree(AT_FDCWD, path);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "grader-sandbox: %s\n", error.what());
    }
}

/// Appends a regular file to a bundle under `name`, if there is room for it.
bool take_file(const std::string& path, const std::string& name, const struct stat& status, int bundle,
               Bytes& room) {
    if (!S_ISREG(status.st_mode) ||
        (status.st_mtim.tv_sec == time_of_copies.tv_sec && status.st_mtim.tv_nsec == 0))
        return true;
    // Sparse files and hard links are larger than the space that they take.
    const auto size = static_cast<Bytes>(status.st_size);
    if (size > room) return false;
    room -= size;
    const Fd file = open_regardless_of_mode(path);
    if (!file) throw_errno("cannot read " + path);
    // Where the sandbox must refuse chmod(), a linker cannot mark its output as executable.
    const bool executable = (status.st_mode & S_IXUSR) != 0 || is_elf(read_at(file.get(), 0, 4));
    append_to_bundle(bundle, {name, executable, size}, file.get());
    return true;
}

}  // namespace

std::string executable_of(const protocol::RunMessage& request) {
    return request.command.arguments.empty() ? "" : request.command.arguments.front();
}

Workspace::Workspace(std::string folder, bool uses_mounts)
    : folder_(std::move(folder)),
      root_(open_or_throw(AT_FDCWD, folder_, O_PATH | O_DIRECTORY)),
      uses_mounts_(uses_mounts) {}

Workspace Workspace::in_namespaces() {
    return {program_mount, true};
}

Workspace Workspace::in_folder(const std::string& folder) {
    return {folder, false};
}

Workspace::~Workspace() {
    if (root_ && !uses_mounts_) remove_or_complain(folder_);
}

std::string Workspace::scratch() const {
    return uses_mounts_ ? scratch_mount : folder_ + "/tmp";
}

void Workspace::unpack_program(unsigned program_slot, int bundle) const {
    const std::string name = std::to_string(program_slot);
    remove_tree(root_.get(), name);
    make_folder(root_.get(), name);
    write_files(open_or_throw(root_.get(), name, O_PATH).get(), bundle, list_bundle(bundle));
}

Workspace::Run::Run(const Workspace& workspace, const protocol::RunMessage& request, int files)
    : uses_mounts_(workspace.uses_mounts_),
      scratch_(workspace.scratch()),
      start_folder_(request.command.start_folder) {
    std::string program = workspace.folder_ + "/" + std::to_string(request.program_slot);
    const std::vector<BundleEntry> own = list_files(program);
    const std::vector<BundleEntry> given = files >= 0 ? list_bundle(files) : std::vector<BundleEntry>();
    // The files that a run is given do not count against its limits.
    Bytes size_limit = request.command.limits.scratch;
    std::size_t file_limit = max_scratch_files;
    for (const auto* entries : {&own, &given}) {
        for (const BundleEntry& file : *entries) {
            size_limit += file.size + static_cast<Bytes>(::getpagesize());
            file_limit += 1 + static_cast<std::size_t>(std::ranges::count(file.name, '/'));
        }
    }
    usage_.emplace(scratch_, uses_mounts_, size_limit, file_limit);

    if (uses_mounts_) {
        mount_program(std::exchange(program, program_mount));
        mount_scratch(size_limit, file_limit);
    } else {
        checked(::mkdir(scratch_.c_str(), 0755), "cannot make " + scratch_);
    }
    make_folder(AT_FDCWD, top_path());
    const Fd top = open_or_throw(AT_FDCWD, top_path(), O_PATH);
    make_parents(top.get(), start_folder_);
    working_ = open_or_throw(top.get(), "./" + start_folder_, O_RDONLY | O_DIRECTORY);
    write_files(working_.get(), files, given);
    for (const std::string& folder : request.command.folders) make_parents(working_.get(), folder + "/");
    if (!request.lent_name.empty()) {
        make_parents(working_.get(), request.lent_name);
        remove_tree(working_.get(), request.lent_name);
        const std::string target = "/proc/self/fd/" + std::to_string(lent_fd);
        checked(::symlinkat(target.c_str(), working_.get(), request.lent_name.c_str()), "cannot lend a file");
    }
    copy_program(program, own, top.get(), executable_of(request));
    if (!request.command.may_write)
        checked(::fchmod(working_.get(), 0555), "cannot protect the working folder");
}

void Workspace::Run::copy_program(const std::string& program, const std::vector<BundleEntry>& entries,
                                  int top, const std::string& executable) {
    const std::string started = executable.starts_with("./") ? start_folder_ + executable.substr(2) : "";
    for (const BundleEntry& entry : entries) {
        // A given file takes the place of the program's file of that name, or of a folder on its path.
        struct stat status{};
        if (::fstatat(top, entry.name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0 || errno == ENOTDIR)
            continue;
        const std::string source = program + "/" + entry.name;
        const Fd original = open_or_throw(AT_FDCWD, source, O_RDONLY);
        const Fd copy = create_file(top, entry);
        const std::array times{time_of_copies, time_of_copies};
        // The executable is bind-mounted, because nobody can write to it while it runs, and copying it costs
        // as much as a short run.
        if (uses_mounts_ && entry.name == started && is_elf(read_at(original.get(), 0, 4))) {
            mount_file(source, top_path() + "/" + entry.name);
            continue;
        }
        copy_range(original.get(), 0, entry.size, copy.get());
        checked(::futimens(copy.get(), times.data()), "cannot copy " + entry.name);
        has_copies_ = true;
    }
}

Workspace::Run::~Run() {
    // A tmpfs disappears together with its mount namespace.
    if (!uses_mounts_) remove_or_complain(scratch_);
}

void Workspace::Run::check_disk() const {
    struct statvfs disk{};
    if (uses_mounts_ || ::fstatvfs(working_.get(), &disk) != 0 || disk.f_blocks == 0) return;
    if (disk.f_bavail * disk.f_frsize < 32 * MiB || (disk.f_files > 0 && disk.f_favail == 0)) {
        throw std::system_error(ENOSPC, std::generic_category(),
                                "programs need 32 MiB in " + scratch_ + ", so make room or set $TMPDIR");
    }
}

bool Workspace::Run::collect(const std::string& part, int bundle) {
    // The program may have moved or replaced any folder, or changed its mode, so each is checked before it is
    // entered.
    std::string path = scratch_;
    struct stat status = status_of(open_or_throw(AT_FDCWD, path, O_PATH).get());
    const dev_t scratch_device = status.st_dev;
    const std::string steps = working_folder_name + ("/" + start_folder_) + part;
    for (const auto step : std::views::split(steps, '/')) {
        if (!S_ISDIR(status.st_mode)) return true;
        if ((status.st_mode & S_IXUSR) == 0)
            checked(::chmod(path.c_str(), S_IRWXU), "cannot open up " + path);
        path.append("/").append(step.begin(), step.end());
        if (::lstat(path.c_str(), &status) != 0) return true;
    }
    Bytes room = usage().size_limit();
    if (!S_ISDIR(status.st_mode)) return take_file(path, part, status, bundle, room);
    return walk_folder(path, [&](const std::string& name, const struct stat& found) {
        // The mounted executable is on another device, and is skipped.
        return (uses_mounts_ && found.st_dev != scratch_device) ||
               take_file(path + "/" + name, part == "." ? name : part + "/" + name, found, bundle, room);
    });
}

}  // namespace grader::runner::helper
