// How outcomes are laid out in the cache.
#pragma once

#include "runner/cache/cache.hpp"
#include "runner/exec/dialogue.hpp"

namespace grader::runner {

void remember(Cache& cache, const RecordKey& key, const Dialogue& outcome);
/// Nothing unless every part is there and whole.
std::optional<Dialogue> recall(Cache& cache, const RecordKey& key);

void remember_file(Cache& cache, const RecordKey& key, const Blob& content);
std::optional<std::filesystem::path> recall_file(Cache& cache, const RecordKey& key);

}  // namespace grader::runner
