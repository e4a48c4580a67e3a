#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sandbox/protocol.hpp"

namespace grader::helper {

/// Confines file access where there are no namespaces. What Landlock does not cover is left to seccomp.
class Landlock {
public:
    /// Uses no feature past `newest_abi`. Throws if the kernel has no Landlock.
    Landlock(const protocol::View& view, int newest_abi);

    bool guards_truncation() const { return abi_ >= 3; }
    bool guards_signals() const { return abi_ >= 6; }

    /// Grants reading of the view, of `program` and of `lent` unless -1, and all ordinary access to
    /// `scratch`.
    Fd ruleset(const std::string& program, int lent, const std::string& scratch) const;
    /// Puts the calling process under `ruleset`, with leave to read its own part of /proc.
    static void restrict_self(int ruleset);

private:
    struct Rule {
        Fd path;
        std::uint64_t access;
    };

    void allow(const std::string& path, std::uint64_t access);
    void allow_reading_except(const std::string& path, const std::vector<std::string>& hidden);

    int abi_;
    std::uint64_t handled_ = 0;
    std::vector<Rule> rules_;
};

}  // namespace grader::helper
