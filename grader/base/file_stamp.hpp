// A file's stamp is its device, inode, size, modification time and change time. Comparing stamps shows that a
// file is unchanged without reading the file.
#pragma once

#include <optional>
#include <tuple>

#include "base/units.hpp"

namespace grader {

struct FileStamp {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    Bytes size = 0;
    std::int64_t modified_ns = 0;
    /// This change time (ctime), unlike the modification time, cannot be set back by a program.
    std::int64_t changed_ns = 0;

    static FileStamp of(int fd);
    /// Returns the file's stamp only if any later write is sure to change that stamp. The file must have been
    /// unchanged for a second, and be on a local file system with sub-second timestamps.
    static std::optional<FileStamp> if_stable(int fd);

    bool operator==(const FileStamp&) const = default;
    static auto fields(auto& self) {
        return std::tie(self.device, self.inode, self.size, self.modified_ns, self.changed_ns);
    }
};

}  // namespace grader
