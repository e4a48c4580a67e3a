// This harness runs GoogleTest's tests.
#include <gtest/gtest.h>

#include <regex>
#include <string>

#include "harness.h"

namespace {

std::string id_of(const testing::TestInfo& test) {
    return std::string(test.test_suite_name()) + "." + test.name();
}

void report_failure(const testing::TestPartResult& part) {
    std::string message = part.summary();
    // The first line must make sense by itself, and GoogleTest spreads a comparison over several lines.
    const std::regex comparison(
        "Expected equality of these values:\n  (.*)(?:\n    Which is: (.*))?\n  (.*)(?:\n    Which is: "
        "(.*))?");
    std::smatch sides;
    if (message.size() < 2000 && std::regex_search(message, sides, comparison)) {
        const std::string left = sides[2].matched ? sides[2] : sides[1];
        const std::string right = sides[4].matched ? sides[4] : sides[3];
        // A side without "Which is" is a literal, and so the expected value.
        if (sides[2].matched != sides[4].matched) {
            report("expected", (sides[2].matched ? right : left).c_str());
            report("got", (sides[2].matched ? left : right).c_str());
        }
        message = sides.str(1) + " == " + sides.str(3) + " is false: " + left + " is not " + right +
                  sides.suffix().str();
    }
    report("message", message.c_str());
    if (part.file_name() != nullptr) report_place(part.file_name(), part.line_number());
}

class Reporter final : public testing::EmptyTestEventListener {
    void OnTestStart(const testing::TestInfo& test) override {
        start_test(id_of(test).c_str(), test.file());
        report_number("line", test.line());
    }

    void OnTestEnd(const testing::TestInfo& test) override {
        const testing::TestResult& result = *test.result();
        const char* outcome = result.Skipped() ? "skipped" : "passed";
        for (int index = 0; index < result.total_part_count(); ++index) {
            const testing::TestPartResult& part = result.GetTestPartResult(index);
            if (!part.failed()) continue;
            report_failure(part);
            // Only an exception that escapes from the test has no place.
            outcome = part.file_name() != nullptr ? "failed" : "error";
            break;
        }
        end_test(id_of(test).c_str(), outcome);
    }
};

}  // namespace

int main(int count, char** arguments) {
    testing::InitGoogleTest(&count, arguments);
    testing::UnitTest& all = *testing::UnitTest::GetInstance();
    std::string filter;
    for (int suite = 0; suite < all.total_test_suite_count(); ++suite) {
        for (int test = 0; test < all.GetTestSuite(suite)->total_test_count(); ++test) {
            const std::string id = id_of(*all.GetTestSuite(suite)->GetTestInfo(test));
            if (proof_of(id.c_str()) != nullptr) filter += id + ":";
        }
    }
    testing::GTEST_FLAG(filter) = filter;
    delete all.listeners().Release(all.listeners().default_result_printer());
    all.listeners().Append(new Reporter);
    static_cast<void>(RUN_ALL_TESTS());
    end_harness();
}
