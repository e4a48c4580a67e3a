// This file keeps what programs printed on failed tests, for the jury to read. A team could fill the disk
// with output, so only the newest outputs are kept.
#pragma once

#include <deque>
#include <filesystem>
#include <mutex>

#include "base/blob.hpp"
#include "problem/judgement.hpp"

namespace grader::contest {

inline constexpr Bytes default_output_capacity = 1 * GiB;

/// The class is safe to use from many threads. `run` is any digest that identifies one judging.
class OutputStore {
public:
    explicit OutputStore(std::filesystem::path folder, Bytes capacity = default_output_capacity);

    /// Moves the tests' outputs from the judgement to the disk. An output is dropped if the disk has no room
    /// for it.
    void take_from(problem::Judgement& judgement, const Digest& run);
    std::optional<Blob> find(const Digest& run, std::size_t test);

private:
    std::filesystem::path path_of(const Digest& run, std::size_t test) const;
    void add(const std::filesystem::path& path, std::string_view output);

    std::filesystem::path folder_;
    Bytes capacity_;
    std::mutex mutex_;
    /// The files with the disk space that each takes, oldest first.
    std::deque<std::pair<std::filesystem::path, Bytes>> files_;
    Bytes size_ = 0;
};

}  // namespace grader::contest
