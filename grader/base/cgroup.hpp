// The cgroups that this process runs in, and the share of the machine that they allow it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/units.hpp"

namespace grader {

/// The folder of our cgroup in the v1 hierarchy of `controller`, or in v2 if that name is empty. Returns
/// nothing if there is no such hierarchy.
std::optional<std::filesystem::path> own_cgroup_folder(const std::string& controller);

/// The smallest CPU quota of this cgroup and those above it, in whole processors and at least 1.
std::optional<unsigned> cpu_quota_of(const std::filesystem::path& cgroup);
/// The smallest memory limit of this cgroup and those above it.
std::optional<Bytes> memory_quota_of(const std::filesystem::path& cgroup);

Bytes machine_memory();
/// The machine's memory, or the container's if that is less.
Bytes memory_capacity();
/// The memory limit for a problem that states none: 2048 MiB, or what a smaller machine can give.
Bytes default_memory_limit();

}  // namespace grader
