// Problems as a contest judges and shows them, kept apart from their packages, which may change or vanish.
// Each file in the problem store is named by its content's digest, and so is the list that makes up a
// problem.
#pragma once

#include <functional>
#include <memory>

#include "base/parallel.hpp"
#include "problem/judgement.hpp"
#include "problem/problem.hpp"

namespace grader::jobs {

struct Attachment {
    std::string name;
    std::string digest{};
    Bytes size = 0;
};

struct StoredStatement {
    /// HTML, in which all outside text has been escaped. Empty if there is no statement.
    std::string markup{};
    bool has_formulas = false;
    bool has_pdf = false;
};

struct StoredProblem {
    int version = 1;
    problem::Problem problem{};
    std::string title{};
    StoredStatement statement{};
    std::vector<Attachment> attachments{};
    /// By a sample's name, the start of its input and output as the statement shows them. The files that a
    /// checker is given may hold more than teams may see.
    std::map<std::string, std::vector<problem::Excerpt>> samples{};
};

/// Safe to use from many threads.
class ProblemStore {
public:
    /// Gives the content that has this digest.
    using Source = std::function<std::string(const std::string& digest)>;

    /// What is missing or damaged is got from `source`, if there is one.
    explicit ProblemStore(const std::filesystem::path& folder, Source source = {});

    /// Both give the digest, and sync() makes them last.
    std::string put_file(std::string_view content);
    /// Every test's files must exist.
    std::string put(StoredProblem stored);
    void sync() const;

    /// Both throw InputError for a file that is missing, or is not what its name says.
    Blob file(const std::string& digest);
    /// It checks all files the first time. The result lives as long as the problem store.
    const StoredProblem& get(const std::string& digest);

    /// `digest` may be any text; nothing unless the problem store has such a file.
    std::optional<std::filesystem::path> path_of(const std::string& digest) const;

private:
    std::optional<Blob> sound_file(const std::string& digest) const;
    StoredProblem open(const std::string& digest);

    std::filesystem::path folder_;
    Source source_;
    OncePerKey<std::string, StoredProblem> opened_;
};

}  // namespace grader::jobs
