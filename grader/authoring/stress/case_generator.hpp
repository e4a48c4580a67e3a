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
    /// Empty for the package's seeded calls.
    std::vector<problem::GeneratorCall> generators{};
    /// Whether the package's own tests are tried too.
    bool uses_tests = false;
    /// Only the calls and the settings of the tests that this selects.
    judge::Policy selection{};
    std::uint32_t first_seed = 1;
};

/// Cases with their answers, small ones first. Each generator call is also tried with its numbers capped, and
/// all of them get the same share of the time. Safe to use from many threads.
class CaseGenerator {
public:
    /// Builds the generators.
    CaseGenerator(Oracle& oracle, const GeneratorSettings& settings, const std::stop_token& stop);

    bool is_empty() const { return sources_.empty(); }
    /// Calls `use` with a new case, unless that could not be made. Returns false when there are no more.
    bool offer(const std::function<void(const Case&)>& use, const std::stop_token& stop);
    /// For a case of this supply on which the checker or the interactor rejects the reference solver.
    void blame_reference(const Case& trial, const problem::TestResult& fault, const std::stop_token& stop);
    /// Generators that failed, and as an error a valid input on which the reference solver did.
    Diagnostics findings() const;
    bool has_broken_the_reference() const { return has_broken_the_reference_; }

private:
    struct Source {
        std::size_t like = 0;
        /// Unset for the test itself.
        std::optional<problem::GeneratorCall> call{};
        /// If so, it may well make no sense.
        bool is_capped = false;
        /// With a start that puts off the larger ones.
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
    /// Unlike the referee's, these use the cache, which may well have the package's tests.
    PackagePrograms test_makers_;
    problem::Manifests manifests_;
    mutable std::mutex mutex_;
    std::vector<Source> sources_;
    std::set<Digest> known_;
    /// The first of each kind about each program.
    std::map<std::pair<fs::path, Severity>, Diagnostic> findings_;
    std::atomic<bool> has_broken_the_reference_ = false;
};

}  // namespace grader::authoring
