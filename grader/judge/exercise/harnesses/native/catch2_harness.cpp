// This harness runs the tests of Catch2's versions 2 and 3, with the exercise's own copy if it brings one.

// A crash must end the run, as it does with the other frameworks.
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#if defined(INSTALLED_CATCH_3)
#include <catch2/catch_all.hpp>
#include <catch2/reporters/catch_reporters_all.hpp>
#elif __has_include("catch_amalgamated.cpp")
#define CATCH_AMALGAMATED_CUSTOM_MAIN
#include "catch_amalgamated.cpp"
#else
#define CATCH_CONFIG_RUNNER
#include "catch.hpp"
#endif
#include "harness.h"

namespace {

class Reporter;

// The tests are selected by a tag, because a name may hold characters that have a meaning in a filter.
#if CATCH_VERSION_MAJOR >= 3
using StreamingReporter = Catch::StreamingReporterBase;
using AssertionReply = void;

void tag_requested_tests() {
    for (const Catch::TestCaseHandle& handle : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
        auto& test = const_cast<Catch::TestCaseInfo&>(handle.getTestCaseInfo());
        if (!test.isHidden() && proof_of(test.name.c_str()) != nullptr) test.tags.emplace_back("grader");
    }
}
#else
using StreamingReporter = Catch::StreamingReporterBase<Reporter>;
using AssertionReply = bool;

void tag_requested_tests() {
    for (const Catch::TestCase& test : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
        if (test.isHidden() || proof_of(test.name.c_str()) == nullptr) continue;
        std::vector<std::string> tags = test.tags;
        tags.emplace_back("grader");
        Catch::setTags(const_cast<Catch::TestCase&>(test), tags);
    }
}
#endif

class Reporter final : public StreamingReporter {
public:
    using StreamingReporter::StreamingReporter;

    static std::string getDescription() { return "Writes grader's report"; }

    void testCaseStarting(const Catch::TestCaseInfo& test) override {
        name_ = test.name;
        start_test(name_.c_str(), test.lineInfo.file);
        report_number("line", static_cast<long>(test.lineInfo.line));
        failure_ = nullptr;
    }

    void assertionStarting(const Catch::AssertionInfo& /*assertion*/) override {}

    AssertionReply assertionEnded(const Catch::AssertionStats& stats) override {
        if (!stats.assertionResult.isOk() && failure_ == nullptr) report_failure(stats);
        return AssertionReply(true);
    }

    void testCaseEnded(const Catch::TestCaseStats& stats) override {
        if (is_crashing_) return;
        const Catch::Counts& counts = stats.totals.testCases;
        const char* failure = failure_ != nullptr ? failure_ : counts.failed > 0 ? "failed" : "skipped";
        end_test(name_.c_str(), counts.passed + counts.failedButOk > 0 ? "passed" : failure);
    }

private:
    void report_failure(const Catch::AssertionStats& stats) {
        const Catch::AssertionResult& result = stats.assertionResult;
        // An installed library catches signals, ends the test, and then raises the signal again.
        is_crashing_ = result.getResultType() == Catch::ResultWas::FatalErrorCondition;
        const bool has_thrown = result.getResultType() == Catch::ResultWas::ThrewException;
        failure_ = has_thrown ? "error" : "failed";
        std::string message =
            has_thrown ? "an uncaught exception" : result.getExpressionInMacro() + " failed";
        if (!has_thrown && result.hasExpandedExpression()) message += ":\n" + result.getExpandedExpression();
        for (const Catch::MessageInfo& info : stats.infoMessages)
            message += (has_thrown ? ": " : "\n") + info.message;
        report("message", message.c_str());
        report_place(result.getSourceInfo().file, static_cast<long>(result.getSourceInfo().line));
    }

    std::string name_;
    const char* failure_ = nullptr;
    bool is_crashing_ = false;
};

}  // namespace

CATCH_REGISTER_REPORTER("grader", Reporter)

int main() {
    Catch::Session session;
    tag_requested_tests();
    const char* const arguments[] = {"tests", "--reporter", "grader", "--order", "decl", "[grader]"};
    session.run(sizeof arguments / sizeof *arguments, arguments);
    end_harness();
}
