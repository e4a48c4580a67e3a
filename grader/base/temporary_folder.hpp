#pragma once

#include <filesystem>

#include "base/fd.hpp"

namespace grader {

/// A TemporaryFolder is a new private folder, which the destructor removes with all its contents.
///
/// The folder stays locked while fd(), or a copy of that descriptor, is open. An unlocked folder was
/// therefore left by a killed grader process, and is removed when the next TemporaryFolder is made in the
/// same parent.
class TemporaryFolder {
public:
    using Remove = void (*)(int parent, const std::string& name);

    /// Makes the folder in $TMPDIR, or in /tmp if that variable is not set.
    TemporaryFolder();
    /// Makes the folder in `parent`. The callback `remove` deletes this folder and abandoned ones. A cgroup,
    /// whose files cannot be deleted, needs a function other than the default.
    explicit TemporaryFolder(const std::filesystem::path& parent, Remove remove = remove_tree);
    TemporaryFolder(TemporaryFolder&&) noexcept = default;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }
    int fd() const { return lock_.get(); }

private:
    Remove remove_;
    std::filesystem::path path_;
    Fd lock_;
};

}  // namespace grader
