#include "judge/faster_runtime.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

/// Makes a judgement from one letter for each test: the initial of accepted, wrong, too slow, crashed or
/// idle, or "-" for a test that was not run.
problem::Judgement judgement_by_letters(std::string_view letters) {
    problem::Judgement judgement;
    for (std::size_t index = 0; index < letters.size(); ++index) {
        if (letters[index] == '-') continue;
        using enum problem::Verdict;
        const problem::Verdict verdict =
            std::array{AC, WA, TLE, RTE, TLE}.at(std::string_view("awtci").find(letters[index]));
        judgement.tests.push_back({.index = index,
                                   .name = "",
                                   .verdict = verdict,
                                   .cpu = std::chrono::seconds(4),
                                   .was_idle = letters[index] == 'i'});
    }
    return judgement;
}

}  // namespace

TEST(FasterRuntime, CountsOnlyIfItLosesNothingAndGainsOnASlowTest) {
    const auto improves = [](std::string_view first, std::string_view second) {
        return judge::improves_on(judgement_by_letters(second), judgement_by_letters(first));
    };
    EXPECT_TRUE(improves("at-", "aaa"));
    EXPECT_TRUE(improves("at-", "aw-"));
    EXPECT_TRUE(improves("att", "aat"));
    EXPECT_FALSE(improves("at-", "at-"));
    EXPECT_FALSE(improves("at-", "ac-"));
    EXPECT_FALSE(improves("at-", "c--"));
    EXPECT_FALSE(improves("tta", "aac"));
    EXPECT_FALSE(improves("t-a", "w--"));
    EXPECT_FALSE(improves("ai", "aa"));
    EXPECT_FALSE(improves("wt", "at"));
    EXPECT_FALSE(improves("t", ""));
}

TEST(FasterRuntime, GivesTheBetterTimeOfARunThatWasLetGoOn) {
    problem::Judgement quicker = judgement_by_letters("t");
    quicker.tests.front().cpu = std::chrono::seconds(2);
    EXPECT_TRUE(judge::improves_on(quicker, judgement_by_letters("t")));
}

}  // namespace grader::testing
