#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runner/sandbox/protocol.hpp"

namespace grader::runner::helper {

/// Confines what a program does with files by itself where there are no namespaces: executing them, and
/// opening a FIFO. The supervisor carries out all its other calls on files.
class Landlock {
public:
    /// Uses no feature past `newest_abi`. Throws if the kernel has no Landlock.
    Landlock(const protocol::VisiblePaths& view, int newest_abi);

    bool guards_signals() const { return abi_ >= 6; }

    /// Grants reading and executing of the view and of `scratch`, and writing to the files in `scratch`.
    Fd ruleset(const std::string& scratch) const;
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
