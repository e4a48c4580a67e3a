#include "problem/judgement.hpp"

#include <algorithm>
#include <array>

#include "base/checked_value.hpp"

namespace grader::problem {

std::string_view to_string(Verdict verdict) {
    return std::array{"AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"}.at(
        static_cast<std::size_t>(verdict));
}

std::string_view in_words(Verdict verdict) {
    return std::array{"accepted",
                      "wrong answer",
                      "time limit exceeded",
                      "memory limit exceeded",
                      "output limit exceeded",
                      "run-time error",
                      "compile error",
                      "judge error"}
        .at(static_cast<std::size_t>(verdict));
}

const TestResult* Judgement::deciding_test() const {
    const auto found = std::ranges::find(tests, verdict, &TestResult::verdict);
    return verdict == Verdict::AC || found == tests.end() ? nullptr : &*found;
}

const TestResult& Judgement::test_of_fault() const {
    return *std::ranges::find(tests, checked_value(fault).test, &TestResult::index);
}

bool Judgement::has_judge_error() const {
    return verdict == Verdict::JE || std::ranges::count(tests, Verdict::JE, &TestResult::verdict) > 0;
}

Duration Judgement::longest_time() const {
    return tests.empty() ? Duration() : std::ranges::max_element(tests, {}, &TestResult::cpu)->cpu;
}

Bytes Judgement::peak_memory() const {
    return tests.empty() ? 0 : std::ranges::max_element(tests, {}, &TestResult::memory)->memory;
}

}  // namespace grader::problem
