// This file writes the outcomes of runs to the cache, and reads them back.
#pragma once

#include "runner/cache/cache.hpp"
#include "runner/exec/dialogue.hpp"

namespace grader::runner {

void remember(Cache& cache, const RecordKey& key, const Dialogue& outcome);
/// Returns nothing unless every part of the outcome is present and undamaged.
std::optional<Dialogue> recall(Cache& cache, const RecordKey& key);

void remember_file(Cache& cache, const RecordKey& key, const Blob& content);
std::optional<std::filesystem::path> recall_file(Cache& cache, const RecordKey& key);

}  // namespace grader::runner
