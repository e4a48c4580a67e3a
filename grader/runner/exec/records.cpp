#include "runner/exec/records.hpp"

namespace grader::runner {
namespace {

/// A small blob stays inside its record, which saves a file.
constexpr Bytes largest_inline_blob = 4 * KiB;

struct StoredBlob {
    Bytes size = 0;
    Digest digest;
    std::string content;

    static auto fields(auto& self) { return std::tie(self.size, self.digest, self.content); }
};

struct StoredOutcome {
    RunResult result;
    StoredBlob output;
    StoredBlob errors;
    StoredBlob files;

    static auto fields(auto& self) { return std::tie(self.result, self.output, self.errors, self.files); }
};

struct StoredDialogue {
    StoredOutcome program;
    StoredOutcome partner;
    std::string transcript;
    bool program_closed_first = false;
    bool had_outside_load = false;

    static auto fields(auto& self) {
        return std::tie(self.program, self.partner, self.transcript, self.program_closed_first,
                        self.had_outside_load);
    }
};

StoredBlob store(Cache& cache, const Blob& blob) {
    if (blob.size() <= largest_inline_blob) return {blob.size(), {}, std::string(blob.view())};
    cache.store_blob(blob);
    return {blob.size(), blob.digest(), {}};
}

std::optional<Blob> fetch(Cache& cache, StoredBlob& stored) {
    if (stored.size <= largest_inline_blob) return Blob(std::move(stored.content));
    return cache.find_blob(stored.digest);
}

StoredOutcome store(Cache& cache, const RunOutcome& outcome) {
    return {outcome.result, store(cache, outcome.output), store(cache, outcome.errors),
            store(cache, outcome.files)};
}

std::optional<RunOutcome> fetch(Cache& cache, StoredOutcome& stored) {
    std::optional<Blob> output = fetch(cache, stored.output);
    std::optional<Blob> errors = fetch(cache, stored.errors);
    std::optional<Blob> files = fetch(cache, stored.files);
    if (!output || !errors || !files) return std::nullopt;
    return RunOutcome{stored.result, std::move(*output), std::move(*errors), std::move(*files)};
}

template <class Record>
std::optional<Record> read_record(const Cache& cache, const RecordKey& key) {
    const std::optional<std::string> bytes = cache.find_record(key);
    try {
        return bytes ? std::optional(wire::decode<Record>(*bytes)) : std::nullopt;
    } catch (const wire::Malformed&) {
        return std::nullopt;
    }
}

}  // namespace

void remember(Cache& cache, const RecordKey& key, const Dialogue& outcome) {
    const StoredDialogue stored{store(cache, outcome), store(cache, outcome.partner), outcome.transcript,
                                outcome.program_closed_first, outcome.had_outside_load};
    cache.store_record(key, wire::encode(stored));
}

std::optional<Dialogue> recall(Cache& cache, const RecordKey& key) {
    std::optional<StoredDialogue> stored = read_record<StoredDialogue>(cache, key);
    if (!stored) return std::nullopt;
    std::optional<RunOutcome> program = fetch(cache, stored->program);
    std::optional<RunOutcome> partner = fetch(cache, stored->partner);
    if (!program || !partner) return std::nullopt;
    Dialogue outcome{std::move(*program), std::move(*partner), std::move(stored->transcript),
                     stored->program_closed_first};
    outcome.had_outside_load = stored->had_outside_load;
    return outcome;
}

void remember_file(Cache& cache, const RecordKey& key, const Blob& content) {
    cache.store_and_hold(content);
    cache.store_record(key, wire::encode(StoredBlob{content.size(), content.digest(), {}}));
}

std::optional<std::filesystem::path> recall_file(Cache& cache, const RecordKey& key) {
    const std::optional<StoredBlob> stored = read_record<StoredBlob>(cache, key);
    return stored ? cache.hold_blob(stored->digest) : std::nullopt;
}

}  // namespace grader::runner
