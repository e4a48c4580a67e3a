// How outcomes are laid out in the cache.
#pragma once

#include "cache/cache.hpp"
#include "exec/dialogue.hpp"

namespace grader {

void remember(Cache& cache, const Digest& key, const Dialogue& outcome);
/// Nothing unless every part is there and whole.
std::optional<Dialogue> recall(const Cache& cache, const Digest& key);

void remember_file(Cache& cache, const Digest& key, const Blob& content);
/// Checks only the file's size, as it is too large to read each time. Its user must cope with damage.
std::optional<std::filesystem::path> recall_file(const Cache& cache, const Digest& key);

}  // namespace grader
