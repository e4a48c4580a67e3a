// What the kernel says of a file, by which one that has not changed can be known without reading it.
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
    /// Unlike the modification time, no program can set this back.
    std::int64_t changed_ns = 0;

    static FileStamp of(int fd);
    /// Nothing unless any later write is sure to change the stamp.
    static std::optional<FileStamp> if_settled(int fd);

    bool operator==(const FileStamp&) const = default;
    static auto fields(auto& self) {
        return std::tie(self.device, self.inode, self.size, self.modified_ns, self.changed_ns);
    }
};

}  // namespace grader
