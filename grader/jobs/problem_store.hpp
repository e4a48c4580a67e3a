// The problem store keeps the problems that jobs are judged on, separately from their package folders, which
// may change or vanish. Each file in the store is named by the digest of its content. That includes the JSON
// file that describes a problem, whose digest is the problem's id.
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
    /// This is HTML in which all of the package's text is escaped. It is empty if there is no statement.
    std::string markup{};
    bool has_formulas = false;
    bool has_pdf = false;
    /// The language is a code such as "en", or empty if it is not known.
    std::string language{};
};

struct StoredProblem {
    int version = 2;
    problem::Problem problem{};
    std::string title{};
    StoredStatement statement{};
    std::vector<Attachment> attachments{};
    /// Each sample's name maps to the start of its input and output, as the statement shows them. They are
    /// kept apart from the test's own files, because an answer file may hold hints for the checker that teams
    /// must not see.
    std::map<std::string, std::vector<problem::Excerpt>> samples{};
    /// These are the statements in the package's other languages.
    std::vector<StoredStatement> translations{};
    /// The editorial explains the solution, so only the practice archive shows it.
    StoredStatement editorial{};
};

/// The methods are safe to call from many threads.
class ProblemStore {
public:
    /// A source returns the content with the given digest, for example by asking a coordinator.
    using Source = std::function<std::string(const std::string& digest)>;

    /// A store without a folder can only keep problems in memory.
    ProblemStore() = default;
    /// A file that is missing or damaged is fetched from `source`, if there is one.
    explicit ProblemStore(const std::filesystem::path& folder, Source source = {});

    /// Stores a file, and returns its digest.
    std::string put_file(std::string_view content);
    /// Stores a problem with all its tests' files, which must exist, and returns its id.
    std::string put(StoredProblem stored);
    /// Writes all that was stored to the disk, so that it survives a power failure.
    void sync() const;
    /// Lets get() return a problem without copying its files, which must then stay in place.
    void keep_in_memory(const std::string& id, StoredProblem stored);

    /// Throws InputError if the file is missing, or does not have this digest.
    Blob file(const std::string& digest);
    /// The first call for a problem checks all its files, and throws like file(). The result lives as long as
    /// the store.
    const StoredProblem& get(const std::string& digest);

    /// Returns the path of a stored file, or nothing if there is none. `digest` may be any text that a user
    /// sent.
    std::optional<std::filesystem::path> path_of(const std::string& digest) const;

private:
    std::optional<Blob> sound_file(const std::string& digest) const;
    StoredProblem open(const std::string& digest);

    std::filesystem::path folder_;
    Source source_;
    OncePerKey<std::string, StoredProblem> opened_;
};

}  // namespace grader::jobs
