#include "grade_fixture.hpp"

namespace grader::testing {

/// The problem "twice" doubles a number from 10 to 99. Its secret tests hold the two smallest numbers.
class FailingInput : public GradeTest {
protected:
    FailingInput() {
        files.write("twice/problem.yaml",
                    "problem_format_version: 2025-09\nname: Twice\nlimits: {time_limit: 2}\n");
        files.write(
            "twice/generators/generators.yaml",
            "data:\n  secret:\n    data:\n      ten: {in: \"10\"}\n      eleven: {in: \" 11 \\n\\n\"}\n"
            "      random: pick.sh {seed}\n");
        files.write("twice/generators/pick.sh", "echo $((50 + $1 % 50))\n");
        files.write("twice/input_validators/range.sh",
                    "read -r n; ((n >= 10 && n <= 99)) && exit 42; exit 43\n");
        files.write("twice/submissions/accepted/twice.sh", "read -r n; echo $((2 * n))\n");
        files.write("in/ann.sh", "read -r n; echo $((n + n))\n");
        files.write("in/bob.sh", "read -r n; echo $((n == 10 ? 20 : 3 * n))\n");
        files.write("hw.yaml", "problems: [twice]\nfailing_input: true\n");
    }

    json::value found_for(std::size_t student) const {
        return results().at("students").at(student).at("problems").at(0).at("failing_input");
    }
};

TEST_F(FailingInput, IsValidAndNoSecretTestAndIsKept) {
    ASSERT_THAT(grade("hw.yaml"), ExitsWith(0));
    EXPECT_THAT(rows(), ElementsAre("ann,ann,100,100,,", "bob,bob,33.33,33.33,,"));
    EXPECT_TRUE(found_for(0).is_null());
    const json::value found = found_for(1);
    const int number = std::stoi(text_of(found.at("input")));
    EXPECT_GE(number, 12);
    EXPECT_LT(number, 50);
    EXPECT_EQ(text_of(found.at("expected")), std::to_string(2 * number));
    EXPECT_EQ(text_of(found.at("output")), std::to_string(3 * number));
    for (const char* name : {"out/feedback/bob.txt", "out/feedback/bob.html"})
        EXPECT_THAT(files.read(name), AllOf(HasSubstr("a small input to try"), HasSubstr("your output")));

    const auto record_times = [&] {
        std::vector<fs::file_time_type> times;
        for (const fs::path& path : entries_of(files.path("out/.grader/judged")))
            times.push_back(fs::last_write_time(path));
        return times;
    };
    const std::vector<fs::file_time_type> before = record_times();
    EXPECT_EQ(before.size(), 3U);
    ASSERT_THAT(grade("hw.yaml"), ExitsWith(0));
    EXPECT_EQ(found_for(1), found);
    EXPECT_TRUE(record_times() == before);
}

TEST_F(FailingInput, NeedsAGeneratorAndAValidator) {
    fs::remove_all(files.path("twice/input_validators"));
    files.write("hw.yaml", "problems:\n  - add\n  - twice\nfailing_input: true\n");
    const Finished refused = grade("hw.yaml");
    EXPECT_THAT(refused, ExitsWith(2));
    EXPECT_THAT(refused.err,
                AllOf(HasSubstr("hw.yaml:2: failing_input is set, but add has no generator"),
                      HasSubstr("hw.yaml:3: failing_input is set, but twice has no input validator")));
}

}  // namespace grader::testing
