#include "sandbox/helper/workspace.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <functional>

#include "base/bundle.hpp"
#include "sandbox/helper/namespaces.hpp"

namespace grader::helper {
namespace {

constexpr std::size_t most_scratch_files = 4096;
constexpr std::size_t longest_scratch_path = 512;
constexpr Bytes block_size = 512;

void make_folder(int parent, const std::string& name) {
    if (::mkdirat(parent, name.c_str(), 0755) != 0 && errno != EEXIST) throw_errno("cannot make " + name);
}

void make_parents(int folder, const std::string& name) {
    for (auto slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1)) {
        make_folder(folder, name.substr(0, slash));
    }
}

/// Contents never pass through our memory: a program's peak size starts from the peak of its parent.
void write_files(int folder, int bundle, const std::vector<BundleEntry>& entries) {
    for (const BundleEntry& entry : entries) {
        make_parents(folder, entry.name);
        const Fd file =
            open_or_throw(folder, entry.name, O_WRONLY | O_CREAT | O_EXCL, entry.executable ? 0755 : 0644);
        copy_range(bundle, entry.offset, entry.size, file.get());
    }
}

/// Links what `from` holds into `to`. Where both have a folder, they are merged; else what `to` has stays.
void link_entries(const std::string& from, int to) {
    const Fd source = try_open(AT_FDCWD, from, O_PATH | O_DIRECTORY);
    if (!source) return;
    for (const std::string& name : list_folder(source.get())) {
        const std::string target = from + "/" + name;
        if (::symlinkat(target.c_str(), to, name.c_str()) == 0) continue;
        if (errno != EEXIST) throw_errno("cannot link " + name);
        if (const Fd inner = try_open(to, name, O_PATH | O_DIRECTORY | O_NOFOLLOW))
            link_entries(target, inner.get());
    }
}

using Visit =
    std::function<bool(int folder, const std::string& name, const std::string& path, const struct stat&)>;

/// Visits all beneath `folder`, following no link. False as soon as a visit is, or if a part cannot be seen.
bool walk(int folder, const std::string& prefix, const Visit& visit) {
    if (prefix.size() > longest_scratch_path) return false;
    std::vector<std::string> names = list_folder(folder);
    std::ranges::sort(names);
    for (const std::string& name : names) {
        struct stat status{};
        if (::fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
        if (!visit(folder, name, prefix + name, status)) return false;
        if (!S_ISDIR(status.st_mode)) continue;
        if ((status.st_mode & (S_IRUSR | S_IXUSR)) != (S_IRUSR | S_IXUSR)) return false;
        const Fd inner = try_open(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
        if (inner && !walk(inner.get(), prefix + name + "/", visit)) return false;
    }
    return true;
}

void remove_or_complain(const std::string& path) {
    try {
        remove_tree(AT_FDCWD, path);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "grader-sandbox: %s\n", error.what());
    }
}

}  // namespace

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

void Workspace::shelve(unsigned shelf, int bundle) const {
    const std::string name = std::to_string(shelf);
    remove_tree(root_.get(), name);
    make_folder(root_.get(), name);
    write_files(open_or_throw(root_.get(), name, O_PATH).get(), bundle, list_bundle(bundle));
}

Workspace::Run::Run(const Workspace& workspace, const protocol::Order& order, int files)
    : uses_mounts_(workspace.uses_mounts_),
      program_(workspace.folder_ + "/" + std::to_string(order.shelf)),
      scratch_(workspace.folder_ + "/tmp") {
    const std::vector<BundleEntry> given = files >= 0 ? list_bundle(files) : std::vector<BundleEntry>();
    // What the run is given does not count against it.
    size_limit_ = order.command.limits.scratch;
    for (const BundleEntry& file : given) size_limit_ += file.size + static_cast<Bytes>(::getpagesize());
    file_limit_ = most_scratch_files + 2 * given.size();

    if (uses_mounts_) {
        mount_program(program_);
        mount_scratch(size_limit_, file_limit_);
        program_ = program_mount;
        scratch_ = scratch_mount;
    } else {
        checked(::mkdir(scratch_.c_str(), 0755), "cannot make " + scratch_);
    }
    const std::string working = scratch_ + "/" + working_folder_name;
    make_folder(AT_FDCWD, working);
    working_ = open_or_throw(AT_FDCWD, working, O_RDONLY | O_DIRECTORY);
    write_files(working_.get(), files, given);
    for (const std::string& folder : order.command.folders) make_parents(working_.get(), folder + "/");
    if (!order.lent_name.empty()) {
        make_parents(working_.get(), order.lent_name);
        const std::string target = "/proc/self/fd/" + std::to_string(lent_fd);
        checked(::symlinkat(target.c_str(), working_.get(), order.lent_name.c_str()), "cannot lend a file");
    }
    link_entries(program_, working_.get());
    if (!order.command.may_write)
        checked(::fchmod(working_.get(), 0555), "cannot protect the working folder");
}

Workspace::Run::~Run() {
    // A tmpfs goes with its mount namespace.
    if (!uses_mounts_) remove_or_complain(scratch_);
}

bool Workspace::Run::overflows() const {
    if (uses_mounts_) return false;
    Bytes size = 0;
    std::size_t count = 0;
    const auto fits = [&](int, const std::string&, const std::string&, const struct stat& status) {
        size += static_cast<Bytes>(status.st_blocks) * block_size;
        return size <= size_limit_ && ++count <= file_limit_;
    };
    try {
        return !walk(open_or_throw(AT_FDCWD, scratch_, O_PATH).get(), "", fits);
    } catch (const std::system_error&) {
        // The program removed a folder while we were reading it.
        return false;
    }
}

void Workspace::Run::check_disk() const {
    struct statvfs disk{};
    if (uses_mounts_ || ::fstatvfs(working_.get(), &disk) != 0 || disk.f_blocks == 0) return;
    if (disk.f_bavail * disk.f_frsize < 32 * MiB || (disk.f_files > 0 && disk.f_favail == 0)) {
        throw std::system_error(ENOSPC, std::generic_category(),
                                "programs need 32 MiB in " + scratch_ + ", so make room or set $TMPDIR");
    }
}

void Workspace::Run::collect(const std::string& part, int bundle) const {
    Bytes room = size_limit_;
    const auto take = [&](int folder, const std::string& name, const std::string& path,
                          const struct stat& status) {
        if (!S_ISREG(status.st_mode) || (part != "." && !path.starts_with(part + "/"))) return true;
        // Sparse files and hard links are larger than the space that they take.
        const auto size = static_cast<Bytes>(status.st_size);
        const Fd file = try_open(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
        if (size > room || !file) return false;
        room -= size;
        // A linker that may not use chmod cannot mark its output.
        const bool executable = (status.st_mode & S_IXUSR) != 0 || is_elf(read_at(file.get(), 0, 4));
        append_to_bundle(bundle, {path, executable, size}, file.get());
        return true;
    };
    if (!walk(working_.get(), "", take)) {
        throw std::runtime_error("a program left files that are too large, too deep or unreadable");
    }
}

}  // namespace grader::helper
