#pragma once

#include <filesystem>

#include "base/fd.hpp"

namespace grader {

/// A new private folder, removed with all that it holds. It stays locked while a descriptor of it is open,
/// which is how a later grader knows, and removes, one that a killed grader left behind.
class TemporaryFolder {
public:
    using Remove = void (*)(int parent, const std::string& name);

    /// In $TMPDIR, or /tmp.
    TemporaryFolder();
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
