#include "site/new_parts.hpp"
#include "site/series.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

TEST(EditedFiles, KeepTheirCommentsAndOtherKeys) {
    const auto with_deadline = [](const std::string& text) {
        return site::with_key(text, "a.yaml", "deadline", "2");
    };
    EXPECT_EQ(with_deadline("# Mine\ndeadline: 1\nname: A\n"), "# Mine\ndeadline: 2\nname: A\n");
    EXPECT_EQ(with_deadline("extensions:\n  deadline: 1"), "extensions:\n  deadline: 1\ndeadline: 2\n");
    EXPECT_THAT(refusal_of([&] { with_deadline("{name: A,\ndeadline: 1}\n"); }), HasSubstr("a.yaml"));
}

TEST(EditedFiles, GetAnItemInEitherStyleOfList) {
    const auto with_b = [](const std::string& text) { return site::with_item(text, "a.yaml", "list", "b"); };
    EXPECT_EQ(with_b("list: [a]\nname: A\n"), "list: [a, b]\nname: A\n");
    EXPECT_EQ(with_b("list: []\n"), "list: [b]\n");
    EXPECT_EQ(with_b("list:\n  - a\nname: A\n"), "list:\n  - a\n  - b\nname: A\n");
}

TEST(Series, CountsTheBestResultsAndBreaksTiesByPenalty) {
    using std::chrono::minutes;
    const std::vector<std::vector<site::SeriesResult>> contests = {
        {{"a", "Ants", 100, minutes(30)}, {"b", "Bees", 200, minutes(10)}, {"c", "Cats", 300, minutes(10)}},
        {{"a", "Ants", 200, minutes(5)}, {"b", "Bees", 100, minutes(30)}}};
    const auto ranking = [&](std::size_t best) {
        Words rows;
        for (const site::SeriesRow& row : site::rank_series(contests, best))
            rows.push_back(std::to_string(row.rank) + " " + row.name + " " + row.points.to_string());
        return join(rows, ", ");
    };
    EXPECT_EQ(ranking(0), "1 Cats 300, 2 Ants 300, 3 Bees 300");
    EXPECT_EQ(ranking(1), "1 Cats 300, 2 Ants 200, 3 Bees 200");
}

}  // namespace grader::testing
