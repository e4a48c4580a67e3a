#include "runner/sandbox/helper/scratch_usage.hpp"

#include <fcntl.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <climits>
#include <ranges>
#include <system_error>

#include "runner/sandbox/helper/file_view.hpp"

namespace grader::runner::helper {
namespace {

constexpr Bytes block_size = 512;

/// OpenedFolders lists folders even if their modes forbid that, and restores the modes when it is destroyed.
class OpenedFolders {
public:
    OpenedFolders() = default;
    OpenedFolders(const OpenedFolders&) = delete;
    OpenedFolders& operator=(const OpenedFolders&) = delete;
    ~OpenedFolders() {
        for (const auto& [path, mode] : modes_ | std::views::reverse) ::chmod(path.c_str(), mode);
    }

    std::vector<std::string> list(const std::string& path) {
        constexpr mode_t needed = S_IRUSR | S_IXUSR;
        const Fd folder = open_or_throw(AT_FDCWD, path, O_PATH | O_DIRECTORY | O_NOFOLLOW);
        if (const mode_t mode = status_of(folder.get()).st_mode; (mode & needed) != needed) {
            checked(::chmod(path.c_str(), mode | needed), "cannot open up " + path);
            modes_.emplace_back(path, mode);
        }
        std::vector<std::string> names = list_folder(folder.get());
        std::ranges::sort(names);
        return names;
    }

private:
    std::vector<std::pair<std::string, mode_t>> modes_;
};

/// Without isolation, a running program can remove an entry after the walk has listed it.
bool has_vanished(int error) {
    return error == ENOENT || error == ENOTDIR;
}

std::vector<std::string> names_unless_vanished(OpenedFolders& opened, const std::string& path) {
    try {
        return opened.list(path);
    } catch (const std::system_error& fault) {
        if (!has_vanished(fault.code().value())) throw;
        return {};
    }
}

/// The kernel grants a write lease only if nobody else has the file open or mapped.
bool is_closed_by_all_others(const Fd& file) {
    return ::fcntl(file.get(), F_SETLEASE, F_WRLCK) == 0 || errno != EAGAIN;
}

}  // namespace

bool walk_folder(const std::string& folder, const FileVisitor& visit) {
    OpenedFolders opened;
    std::vector<std::string> pending = {folder};
    while (!pending.empty()) {
        const std::string parent = std::move(pending.back());
        pending.pop_back();
        const auto first_inner = std::ssize(pending);
        for (const std::string& name :
             parent == folder ? opened.list(parent) : names_unless_vanished(opened, parent)) {
            std::string path = parent + "/" + name;
            if (path.size() >= PATH_MAX) return false;
            struct stat status{};
            const int result = ::lstat(path.c_str(), &status);
            if (result != 0 && has_vanished(errno)) continue;
            checked(result, "cannot look at " + path);
            if (!visit(path.substr(folder.size() + 1), status)) return false;
            if (S_ISDIR(status.st_mode)) pending.push_back(std::move(path));
        }
        std::reverse(pending.begin() + first_inner, pending.end());
    }
    return true;
}

Fd open_regardless_of_mode(const std::string& path) {
    if (Fd file = try_open(AT_FDCWD, path, O_RDONLY); file || errno != EACCES) return file;
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0 || ::chmod(path.c_str(), S_IRUSR) != 0) return {};
    Fd file = try_open(AT_FDCWD, path, O_RDONLY);
    ::chmod(path.c_str(), status.st_mode);
    return file;
}

Bytes ScratchUsage::size() const {
    struct statvfs space{};
    if (!is_tmpfs_ || ::statvfs(folder_.c_str(), &space) != 0) return size_;
    return (space.f_blocks - space.f_bfree) * space.f_frsize;
}

bool ScratchUsage::overflows() {
    if (is_tmpfs_) return false;
    size_ = 0;
    std::size_t count = 0;
    const auto fits = [&](const std::string&, const struct stat& status) {
        // A folder takes no space in a tmpfs, and the limit must mean the same here.
        if (!S_ISDIR(status.st_mode))
            size_ += static_cast<Bytes>(status.st_blocks) * block_size / std::max<Bytes>(status.st_nlink, 1);
        return size_ <= size_limit_ && ++count <= file_limit_;
    };
    std::erase_if(unnamed_files_, [](const Fd& file) {
        return status_of(file.get()).st_nlink > 0 || is_closed_by_all_others(file);
    });
    return has_lost_count_ || !walk_folder(folder_, fits) ||
           !std::ranges::all_of(unnamed_files_,
                                [&](const Fd& file) { return fits("", status_of(file.get())); });
}

void ScratchUsage::keep_counting(const Fd& file) {
    const struct stat status = status_of(file.get());
    if (is_tmpfs_ || !S_ISREG(status.st_mode) || status.st_nlink > 0) return;
    Fd own = open_regardless_of_mode(link_to(file));
    if (!own) {
        has_lost_count_ = true;
    } else if (!is_closed_by_all_others(own)) {
        unnamed_files_.push_back(std::move(own));
    }
}

}  // namespace grader::runner::helper
