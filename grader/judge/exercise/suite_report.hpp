// This file writes the request that a harness reads, and reads the report that it writes.
//
// Both are sequences of fields "key=value", each ended by a zero byte. The request has a `test` and a `proof`
// for each test to run, or no test at all to run every test. It also names each `test_source`, each `wanted`
// file, each `own_file` of the hand-in, and each `solution_name`.
//
// The student's code can write to the report too. So a test counts as passed only if the report has its
// proof, which the harness writes once the test has passed. All other fields can only make a test fail.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "base/units.hpp"

namespace grader::judge {

inline constexpr const char* suite_report_name = ".grader/report";

/// Holds the fields from one `start` or `scope` to the next.
struct TestRecord {
    /// This is a test's id. For a scope, it is the start of the ids of the tests that a failure kept from
    /// running.
    std::string id;
    bool is_scope = false;
    std::multimap<std::string, std::string> fields{};

    /// Returns the key's last value, or an empty text.
    std::string text(const std::string& key) const;
    Words all(const std::string& key) const;
    /// Returns the CPU time that the harness had used at the test's start, or at its `end`.
    Duration time(const std::string& key) const;
    bool has_ended() const { return fields.contains("end"); }
};

struct SuiteReport {
    std::vector<TestRecord> records{};
    /// Whether the harness reached its end.
    bool is_complete = false;
};

std::string request_field(std::string_view key, std::string_view value);

SuiteReport read_suite_report(std::string_view report);

/// Returns what was printed during a test. The harness prints the test's id between two bytes 0x1E before the
/// test, and two such bytes after it. An empty id gives what was printed before the first test.
std::string_view printed_during(std::string_view output, const std::string& id);

}  // namespace grader::judge
