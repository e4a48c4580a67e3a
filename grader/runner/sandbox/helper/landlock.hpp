#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runner/sandbox/protocol.hpp"

namespace grader::runner::helper {

/// Where there are no namespaces, Landlock confines the two things that a program does with files by itself:
/// executing a file, and opening a FIFO. The Supervisor, in init, carries out all of the program's other
/// calls on files.
class Landlock {
public:
    /// Uses no feature that is newer than `newest_abi`. Throws if the kernel has no Landlock.
    Landlock(const protocol::VisiblePaths& view, int newest_abi);

    bool guards_signals() const { return abi_ >= 6; }

    /// Returns a ruleset that allows reading and executing the visible paths and `scratch`, and writing to
    /// the files in `scratch`.
    /// The `fifos` may be read and written too.
    Fd ruleset(const std::string& scratch, std::span<const int> fifos = {}) const;
    /// Puts the calling process under `ruleset`.
    static void restrict_self(int ruleset);

private:
    void allow_reading(const std::string& path);
    void allow_reading_except(const std::string& path, const std::vector<std::string>& hidden);

    int abi_;
    std::uint64_t handled_ = 0;
    std::vector<Fd> readable_;
};

}  // namespace grader::runner::helper
