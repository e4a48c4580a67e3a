// This file checks that each kind of file that people write gives the same result when it is saved on
// Windows.
#include "base/text.hpp"
#include "e2e/grader_fixture.hpp"

namespace grader::testing {

struct WayOfSaving {
    const char* name;
    std::string (*save)(std::string_view);
};

void PrintTo(const WayOfSaving& way, std::ostream* out) {
    *out << way.name;
}

namespace {

std::string with_crlf(std::string_view text) {
    return replace_all(text, "\n", "\r\n");
}

/// Removes from a JSON report the measurements, and the warnings, which may name an encoding.
json::value outcome_in(json::value value) {
    if (json::object* object = value.if_object()) {
        for (const char* field : {"cpu_seconds", "wall_seconds", "memory_bytes", "cached", "diagnostics"})
            object->erase(field);
        for (auto& field : *object) field.value() = outcome_in(field.value());
    } else if (json::array* array = value.if_array()) {
        for (json::value& item : *array) item = outcome_in(item);
    }
    return value;
}

}  // namespace

class FromWindows : public GraderTest, public ::testing::WithParamInterface<WayOfSaving> {
protected:
    void expect_the_same(const Words& command, const std::map<std::string, std::string>& typed) const {
        for (const auto& [name, text] : typed) files.write(name, text);
        const Finished plain = grader(command);
        ASSERT_THAT(plain, ExitsWith(0));
        for (const auto& [name, text] : typed) files.write(name, GetParam().save(text));
        const Finished saved = grader(command);
        ASSERT_THAT(saved, ExitsWith(0));
        EXPECT_EQ(outcome_in(saved.json()), outcome_in(plain.json()));
    }
};

INSTANTIATE_TEST_SUITE_P(
    , FromWindows,
    ::testing::Values(WayOfSaving{"Crlf", with_crlf},
                      WayOfSaving{
                          "MarkAndNoLastLineEnd",
                          [](std::string_view text) { return "\xEF\xBB\xBF" + with_crlf(trim(text)); }},
                      WayOfSaving{"Utf16", [](std::string_view text) { return as_utf16(with_crlf(text)); }}),
    ::testing::PrintToStringParamName());

TEST_P(FromWindows, APackage) {
    files.write("p/generators/pair.c",
                "#include <stdio.h>\nint main(int n, char** w) { printf(\"%s 2\\n\", w[1]); }\n");
    expect_the_same(
        {"verify", "p", "--json"},
        {{"p/problem.yaml",
          "problem_format_version: 2025-09\nname: Sum\nuuid: 1\nlimits:\n  time_limit: 3\n"},
         {"p/generators/generators.yaml",
          "solution: /submissions/accepted/a.c\ndata:\n  secret:\n    data:\n      made: pair.c 5\n"
          "      given:\n        in: |\n          4 4\n"},
         {"p/data/sample/test_group.yaml", "output_validator_args: [float_tolerance, '0.1']\n"},
         {"p/data/sample/1.in", "1\n2\n"},
         {"p/data/sample/1.ans", "3.05\n"},
         {"p/submissions/accepted/a.c", c_sum("")},
         {"p/submissions/other/a.py", "print(0)\n"},
         {"p/submissions/submissions.yaml", "other:\n  required: [WA]\n"},
         {"home/.config/grader/languages/python3.yaml", "name: Snake\n"}});
}

TEST_P(FromWindows, DomjudgesSettings) {
    for (const char* name : {"1.in", "1.ans"})
        files.write(std::string("p/data/secret/") + name, files.read(std::string("sum/") + name));
    const Words judging = {"judge", "p", "submissions/sum.c", "--json"};
    expect_the_same(judging, {{"p/domjudge-problem.ini", "timelimit = '7'\nname = Sum\n"}});
    fs::remove(files.path("p/domjudge-problem.ini"));
    expect_the_same(judging, {{"p/.timelimit", "3.5\n"}});
}

TEST_P(FromWindows, AManifestThatGitHasConverted) {
    files.write("p/problem.yaml", "problem_format_version: 2025-09\nname: Sum\nuuid: 1\n");
    files.write("p/generators/generators.yaml", "data: {secret: {data: {a: {in: 1 2, ans: '3'}}}}\n");
    ASSERT_THAT(grader({"generate", "p"}), ExitsWith(0));
    expect_the_same({"generate", "p", "--check", "--json"},
                    {{"p/generators/manifest.json", files.read("p/generators/manifest.json")}});
}

TEST_P(FromWindows, AnAssignmentItsRosterAndHandIns) {
    expect_the_same(
        {"grade", "assignment.yaml", "in", "--roster", "roster.csv", "--output", "out", "--json"},
        {{"assignment.yaml",
          "problems:\n  - package: sum\n    points: 40\ntime_zone: UTC\ndeadline: 2026-10-05 23:59\n"
          "late_penalty:\n  percent: 25\n"},
         {"roster.csv", "id;name;submitted\n007;\"Doe, Jane\";6.10.2026 10:00\n8;Bo Berg;5.10.2026 10:00\n"},
         {"in/007.c", c_sum("")},
         {"in/Bo Berg.py", "if True:\n    print(sum(map(int, input().split())))\n"}});
}

TEST_P(FromWindows, AContestsFolder) {
    fs::create_directory(files.path("c"));
    fs::rename(files.path("sum"), files.path("c/sum"));
    const std::map<std::string, std::string> typed = {
        {"c/contest.yaml", "id: c\nname: Spring\nduration: 2:00:00\nlanguages: [c]\n"},
        {"c/problems.yaml", "- id: sum\n  time_limit: 3\n"},
        {"c/teams.json", "[{\"id\": \"7\",\n  \"name\": \"Ants\"}]\n"},
        {"c/accounts.yaml", "- username: team7\n  password: 0123\n"}};
    expect_the_same({"contest", "check", "c", "--json"}, typed);
    expect_the_same({"contest", "accounts", "c", "--json"}, typed);
}

}  // namespace grader::testing
