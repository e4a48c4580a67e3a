// This file finds the cgroups that grader runs in, and how much CPU and memory they allow.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/units.hpp"

namespace grader {

/// Returns the folder of this process's cgroup in the v1 hierarchy of `controller`, or in the v2 hierarchy if
/// `controller` is empty. Returns nothing if that hierarchy is not mounted.
std::optional<std::filesystem::path> own_cgroup_folder(const std::string& controller);

/// Returns the smallest CPU quota of `cgroup` and its ancestors, in whole processors and at least 1.
std::optional<unsigned> cpu_quota_of(const std::filesystem::path& cgroup);
/// Returns the smallest memory limit of `cgroup` and its ancestors.
std::optional<Bytes> memory_quota_of(const std::filesystem::path& cgroup);

Bytes machine_memory();
/// Returns the machine's memory, or the container's memory if that is less.
Bytes memory_capacity();
/// Returns the memory limit for a problem that states none: 2048 MiB, or what a smaller machine can give.
Bytes default_memory_limit();

}  // namespace grader
