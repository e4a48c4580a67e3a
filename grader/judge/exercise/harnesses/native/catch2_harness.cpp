// This harness runs the tests of Catch2, with the exercise's own catch.hpp if it brings one.
#define CATCH_CONFIG_RUNNER
// A crash must end the run, as it does with the other frameworks.
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include "catch.hpp"
#include "harness.h"

namespace {

class Reporter final : public Catch::StreamingReporterBase<Reporter> {
public:
    using StreamingReporterBase::StreamingReporterBase;

    static std::string getDescription() { return "Writes grader's report"; }

    void testCaseStarting(const Catch::TestCaseInfo& test) override {
        start_test(test.name.c_str(), test.lineInfo.file);
        report_number("line", static_cast<long>(test.lineInfo.line));
        failure_ = nullptr;
    }

    void assertionStarting(const Catch::AssertionInfo& /*assertion*/) override {}

    bool assertionEnded(const Catch::AssertionStats& stats) override {
        const Catch::AssertionResult& result = stats.assertionResult;
        if (result.isOk() || failure_ != nullptr) return true;
        const bool has_thrown = result.getResultType() == Catch::ResultWas::ThrewException;
        failure_ = has_thrown ? "error" : "failed";
        std::string message =
            has_thrown ? "an uncaught exception" : result.getExpressionInMacro() + " failed";
        if (!has_thrown && result.hasExpandedExpression()) message += ":\n" + result.getExpandedExpression();
        for (const Catch::MessageInfo& info : stats.infoMessages)
            message += (has_thrown ? ": " : "\n") + info.message;
        report("message", message.c_str());
        report_place(result.getSourceInfo().file, static_cast<long>(result.getSourceInfo().line));
        return true;
    }

    void testCaseEnded(const Catch::TestCaseStats& stats) override {
        const char* failure = failure_ != nullptr ? failure_ : "failed";
        end_test(stats.testInfo.name.c_str(), stats.totals.testCases.failed == 0 ? "passed" : failure);
    }

private:
    const char* failure_ = nullptr;
};

}  // namespace

CATCH_REGISTER_REPORTER("grader", Reporter)

int main() {
    Catch::Session session;
    // The tests are selected by a tag, because a name may hold characters that have a meaning in a filter.
    for (const Catch::TestCase& test : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
        if (test.isHidden() || proof_of(test.name.c_str()) == nullptr) continue;
        std::vector<std::string> tags = test.tags;
        tags.emplace_back("grader");
        Catch::setTags(const_cast<Catch::TestCase&>(test), tags);
    }
    session.configData().testsOrTags = {"[grader]"};
    session.configData().reporterName = "grader";
    session.run();
    end_harness();
}
