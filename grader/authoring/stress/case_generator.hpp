#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "authoring/stress/oracle.hpp"
#include "problem/package/manifest.hpp"

namespace grader::authoring {

struct GeneratorSettings {
    /// If this list is empty, the package's generator calls that take a seed are used.
    std::vector<problem::GeneratorCall> generators{};
    /// Whether the package's own tests are tried too.
    bool uses_tests = false;
    /// Only the calls and the settings of the tests that this policy selects are used.
    judge::Policy selection{};
    std::uint32_t first_seed = 1;
};

/// Supplies cases with their answers, small ones first. Each generator call is also tried with its numeric
/// arguments capped at several sizes, and all these variants get an equal share of the running time. The
/// class is thread-safe.
class CaseGenerator {
public:
    /// Builds the generators.
    CaseGenerator(Oracle& oracle, const GeneratorSettings& settings, const std::stop_token& stop);

    bool is_empty() const { return sources_.empty(); }
    /// Calls `use` with a new case, unless making the case failed. Returns false when there are no more
    /// cases.
    bool offer(const std::function<void(const Case&)>& use, const std::stop_token& stop);
    /// Records that the checker or the interactor rejects the reference solution on one of the supplied
    /// cases.
    void blame_reference(const Case& trial, const problem::TestResult& fault, const std::stop_token& stop);
    /// Returns a warning for each generator that failed, and an error if the reference solution failed on a
    /// valid input.
    Diagnostics findings() const;
    bool has_broken_the_reference() const { return has_broken_the_reference_; }

private:
    struct Source {
        std::size_t like = 0;
        /// The call is unset if the source supplies the package's test with the index `like`, and runs no
        /// generator.
        std::optional<problem::GeneratorCall> call{};
        /// Whether the call's numeric arguments were lowered. Such a call may well make no sense, so its
        /// failures are not reported.
        bool is_capped = false;
        /// This is the running time that has been charged to the source. The source with the least goes next.
        /// A source of large inputs starts with a charge above zero, so that smaller inputs are tried first.
        Duration spent{};
        std::uint32_t tries = 0;
        std::uint32_t misses = 0;

        bool is_used_up() const;
    };

    void add_with_caps(const problem::GeneratorCall& call, std::size_t like);
    std::optional<Case> own_test(std::size_t index, const std::stop_token& stop);
    std::optional<Case> make(const Source& source, const std::stop_token& stop);
    void note(Severity severity, const fs::path& path, const std::string& message);

    Oracle& oracle_;
    /// Unlike the oracle's programs, these use the cache, which may already hold the generated files of the
    /// package's tests.
    PackagePrograms test_makers_;
    problem::Manifests manifests_;
    mutable std::mutex mutex_;
    std::vector<Source> sources_;
    std::set<Digest> known_;
    /// Holds the first finding of each severity about each program.
    std::map<std::pair<fs::path, Severity>, Diagnostic> findings_;
    std::atomic<bool> has_broken_the_reference_ = false;
};

}  // namespace grader::authoring
