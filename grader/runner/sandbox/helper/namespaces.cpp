#include "runner/sandbox/helper/namespaces.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "runner/sandbox/helper/identity.hpp"

namespace grader::runner::helper {
namespace {

namespace fs = std::filesystem;

/// A program sees this as its user id. The id is not 0, so that execve() clears all capabilities.
constexpr int user_inside = 1000;

/// A Layer is one step in building the root file system. Layers are added in the order of their paths, so
/// parents come first.
struct Layer {
    enum class Kind { link, exposed, device, hidden };

    Kind kind;
    fs::path path;
    bool is_folder = false;
    fs::path link_target{};
    Fd tree{};
};

void set_attributes(int fd, const char* path, unsigned flags, std::uint64_t attributes) {
    mount_attr change{};
    change.attr_set = attributes;
    change.propagation = MS_PRIVATE;
    checked(::mount_setattr(fd, path, flags, &change, sizeof change), "cannot restrict a mount");
}

/// Takes a detached, read-only copy of the layer's mounts, if the caller has the permission.
void try_clone_tree(Layer& layer) {
    if (layer.tree || (layer.kind != Layer::Kind::exposed && layer.kind != Layer::Kind::device)) return;
    layer.tree =
        Fd(::open_tree(AT_FDCWD, layer.path.c_str(), OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE));
    if (!layer.tree) return;
    const std::uint64_t no_devices = layer.kind == Layer::Kind::device ? 0 : MOUNT_ATTR_NODEV;
    set_attributes(layer.tree.get(), "", AT_EMPTY_PATH | AT_RECURSIVE,
                   MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID | no_devices);
}

std::vector<Layer> plan_layers(const protocol::VisiblePaths& view) {
    std::vector<Layer> layers;
    std::error_code error;
    for (const std::string& path : view.exposed) {
        if (fs::is_symlink(path, error)) {
            layers.push_back({Layer::Kind::link, path, false, fs::read_symlink(path)});
        } else if (fs::exists(path, error)) {
            layers.push_back({Layer::Kind::exposed, path, fs::is_directory(path)});
        }
    }
    for (const std::string& path : view.hidden) {
        layers.push_back({Layer::Kind::hidden, path, fs::is_directory(path, error)});
    }
    for (const char* name : {"null", "zero", "full", "random", "urandom"}) {
        layers.push_back({Layer::Kind::device, fs::path("/dev") / name});
    }
    for (const auto& [name, target] : {std::pair{"fd", "/proc/self/fd"},
                                       {"stdin", "fd/0"},
                                       {"stdout", "fd/1"},
                                       {"stderr", "fd/2"},
                                       {"shm", scratch_mount}}) {
        layers.push_back({Layer::Kind::link, fs::path("/dev") / name, false, target});
    }
    std::ranges::stable_sort(layers, {}, &Layer::path);
    return layers;
}

void make_namespaces() {
    const std::string user = std::to_string(::geteuid());
    const std::string group = std::to_string(::getegid());
    checked(::unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWUTS),
            "cannot make a user namespace");
    // After a change of user, a process's files in /proc belong to root. This call gives them back to the
    // process.
    ::prctl(PR_SET_DUMPABLE, 1);
    const std::string inside = std::to_string(user_inside) + " ";
    if (!try_write(AT_FDCWD, "/proc/self/setgroups", "deny") ||
        !try_write(AT_FDCWD, "/proc/self/uid_map", inside + user + " 1") ||
        !try_write(AT_FDCWD, "/proc/self/gid_map", inside + group + " 1")) {
        throw_errno("cannot map ids in a user namespace");
    }
    checked(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "cannot mount in a user namespace");
    const std::string_view host_name = "sandbox";
    checked(::sethostname(host_name.data(), host_name.size()), "cannot name the sandbox");
}

void mount_tmpfs(const char* path, const std::string& options, unsigned long flags = 0) {
    checked(::mount("tmpfs", path, "tmpfs", flags | MS_NOSUID | MS_NODEV | MS_NOATIME, options.c_str()),
            "cannot mount a tmpfs");
}

/// Adds a layer to the new root, which must be the current folder.
void add_layer(const Layer& layer, std::vector<fs::path>& covers) {
    const fs::path target = layer.path.relative_path();
    std::error_code error;
    if (layer.kind == Layer::Kind::hidden) {
        // A path that the helper cannot reach, or has covered already, is out of a program's reach too.
        if (!fs::exists(target, error)) return;
        if (layer.is_folder) {
            mount_tmpfs(target.c_str(), "mode=755");
            covers.push_back(target);
        } else {
            checked(::mount("dev/null", target.c_str(), nullptr, MS_BIND, nullptr), "cannot hide a file");
        }
        return;
    }
    if (target.has_parent_path()) fs::create_directories(target.parent_path());
    if (layer.kind == Layer::Kind::link) return fs::create_symlink(layer.link_target, target, error);
    // A path that this user cannot reach is left out. The checks of the toolchain report that with a better
    // message.
    if (!layer.tree) return;
    if (layer.is_folder) {
        fs::create_directory(target);
    } else if (!fs::exists(target)) {
        open_or_throw(AT_FDCWD, target, O_WRONLY | O_CREAT, 0444);
    }
    checked(::move_mount(layer.tree.get(), "", AT_FDCWD, target.c_str(), MOVE_MOUNT_F_EMPTY_PATH),
            "cannot expose " + layer.path.string());
}

}  // namespace

void enter_namespaces(const protocol::VisiblePaths& view, uid_t user) {
    std::vector<Layer> layers = plan_layers(view);
    // The root user can clone mounts before the change of user, from places such as /root that the sandbox's
    // own user cannot reach.
    for (Layer& layer : layers) try_clone_tree(layer);
    become_user(user);
    make_namespaces();
    for (Layer& layer : layers) try_clone_tree(layer);
    const Fd host_proc(
        checked(::open_tree(AT_FDCWD, "/proc", OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE),
                "cannot copy /proc"));

    // The new root can be built on any mount point, and /proc is sure to exist.
    mount_tmpfs("/proc", "mode=755");
    checked(::chdir("/proc"), "cannot enter the new root");
    for (const char* folder : {"proc", program_mount + 1, scratch_mount + 1}) fs::create_directory(folder);
    write_account_files("etc", scratch_mount);
    std::vector<fs::path> covers;
    for (const Layer& layer : layers) add_layer(layer, covers);
    for (const fs::path& cover : covers) set_attributes(AT_FDCWD, cover.c_str(), 0, MOUNT_ATTR_RDONLY);
    // A toolchain that is in the host's /tmp keeps its path, and /tmp is then a real folder.
    if (!fs::exists("tmp")) fs::create_symlink(scratch_mount, "tmp");
    // The kernel mounts a new /proc only if a complete /proc is already mounted. Each init mounts its own
    // /proc over this copy.
    checked(::move_mount(host_proc.get(), "", AT_FDCWD, "proc", MOVE_MOUNT_F_EMPTY_PATH),
            "cannot keep /proc");
    mount_tmpfs(program_mount + 1, "mode=755");

    checked(::syscall(SYS_pivot_root, ".", "."), "cannot change the root");
    checked(::umount2(".", MNT_DETACH), "cannot let go of the old root");
    checked(::chdir("/"), "cannot enter the new root");
    set_attributes(AT_FDCWD, "/", 0, MOUNT_ATTR_RDONLY);
}

void mount_proc() {
    checked(::mount("proc", "/proc", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr),
            "cannot mount /proc");
}

void hide_init() {
    mount_tmpfs("/proc/1", "mode=555", MS_RDONLY);
}

void mount_program(const std::string& folder) {
    checked(::mount(folder.c_str(), program_mount, nullptr, MS_BIND, nullptr), "cannot mount the program");
    set_attributes(AT_FDCWD, program_mount, 0, MOUNT_ATTR_RDONLY);
}

void mount_file(const std::string& file, const std::string& target) {
    checked(::mount(file.c_str(), target.c_str(), nullptr, MS_BIND, nullptr), "cannot mount the program");
}

void mount_scratch(Bytes size, std::size_t files) {
    mount_tmpfs(scratch_mount,
                "mode=755,size=" + std::to_string(size) + ",nr_inodes=" + std::to_string(files));
}

}  // namespace grader::runner::helper
