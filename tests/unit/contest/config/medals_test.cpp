#include "contest/rules/medals.hpp"

#include "folder_fixture.hpp"

namespace grader::testing {

using ContestMedals = ContestFolderTest;

TEST_F(ContestMedals, AreReadAsDomjudgeWritesThem) {
    const std::string start = "duration: 5:00:00\nmedals: ";
    EXPECT_EQ(read().medals, (contest::MedalCounts{4, 4, 4}));
    EXPECT_EQ(read_with("contest.yaml", start + "{gold: 1, Bronze: 3}").medals,
              (contest::MedalCounts{1, 0, 3}));
    EXPECT_EQ(read_with("contest.yaml", start + "{gold: 0}").medals, (contest::MedalCounts{0, 0, 0}));
    EXPECT_THAT(refusal_with("contest.yaml", start + "3"), HasSubstr("the number of each kind"));
    EXPECT_THAT(refusal_with("contest.yaml", start + "{sliver: 1}"), HasSubstr("silver"));
    EXPECT_THAT(refusal_with("contest.yaml", start + "{gold: -1}"), HasSubstr("contest.yaml:2"));
}

TEST_F(ContestMedals, GoByRank) {
    const contest::MedalCounts counts = {1, 0, 2};
    EXPECT_EQ(contest::medal_of_rank(counts, 1), 0);
    EXPECT_EQ(contest::medal_of_rank(counts, 2), 2);
    EXPECT_EQ(contest::medal_of_rank(counts, 3), 2);
    EXPECT_EQ(contest::medal_of_rank(counts, 4), std::nullopt);
}

}  // namespace grader::testing
