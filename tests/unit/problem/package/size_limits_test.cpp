// These tests check that a small package cannot cost much time or memory, because it is refused past a limit.
#include <fmt/core.h>

#include "loading_fixture.hpp"

namespace grader::testing {
namespace {

/// Returns `count` copies of `pattern`, with the numbers from 0 in place of its "{}".
std::string numbered_copies(const std::string& pattern, int count) {
    std::string text;
    for (int number = 0; number < count; ++number) text += fmt::format(fmt::runtime(pattern), number);
    return text;
}

}  // namespace

TEST_F(Loading, StopsAfterManyFaults) {
    lay_out("data/secret/1", {{"problem.yaml", numbered_copies("k{}: 1\n", 500)}});
    EXPECT_THAT(refusal(),
                AllOf(HasSubstr("yaml:101: has more than 100 unknown keys"), Not(HasSubstr("k101"))));
    lay_out("a", {{"problem.xml",
                   "<problem><judging><testset><time-limit>1</time-limit><memory-limit>1</memory-limit>"
                   "<input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</"
                   "answer-path-pattern><tests>" +
                       numbered_copies("<test/>\n", 2000) + "</tests></testset></judging></problem>"}});
    EXPECT_THAT(refusal(),
                AllOf(HasSubstr("problem.xml:1000: this test's file is missing"),
                      Not(HasSubstr("problem.xml:1001:")), HasSubstr("stopped after 1000 errors")));
}

TEST_F(Loading, RefusesWhatExpandsWithoutBound) {
    const std::string plan = "generators/generators.yaml";
    const std::string megabyte(MiB, 'x');
    for (const auto& [complaint, texts] : std::vector<std::pair<std::string, Texts>>{
             {"more than 100000 tests",
              {{plan,
                "data:\n secret:\n  data:\n" + numbered_copies("   t{}: {{in: x, count: 10000}}\n", 11)}}},
             {"repeats more than 128 MiB",
              {{plan, "data: {secret: {data: {a: {count: 9999, in: " + megabyte + "}}}}"}}},
             {"more than 1000 patterns",
              {{"submissions/submissions.yaml", numbered_copies("a{}: {{}}\n", 1001)}}},
             {"256 choices",
              {{"submissions/accepted/a.py", ""},
               {"submissions/submissions.yaml", "a" + numbered_copies("{{*,*}}", 40) + ": {}"}}},
             {"more than 64 MiB of arguments",
              {{"data/secret/test_group.yaml", "args: [" + megabyte + "]"},
               {plan, "data: {secret: {data: {a: {count: 99, in: x, ans: x}}}}"}}},
             {"from its constants",
              {{"problem.yaml", "constants: {a: " + megabyte + "}"},
               {"output_validator/a.py", "{{a}}{{a}}"}}}}) {
        lay_out("data/secret/1", texts);
        EXPECT_THAT(refusal(), HasSubstr(complaint));
    }
}

TEST_F(Loading, RefusesLinksThatDoubleTheListingAtEachLevel) {
    add_test("d30/1");
    for (int level = 0; level < 30; ++level) {
        const fs::path folder = files.path(fmt::format("p/d{}", level));
        fs::create_directory(folder);
        for (const char* name : {"a", "b"})
            fs::create_directory_symlink(fmt::format("../d{}", level + 1), folder / name);
    }
    EXPECT_THAT(refusal(), HasSubstr("has links that repeat more than"));
}

TEST(Constants, AreReplacedInOnePass) {
    const problem::Constants constants(Yaml::parse("{a: '{{b}}', b: {value: 1, tex: one}}", ""));
    EXPECT_EQ(problem::with_constants("{{a}} {{{b}}} {{b.tex}} {{c}} {{b} {{", constants),
              "{{b}} {1} one {{c}} {{b} {{");
}

TEST(Patterns, HaveNestedChoices) {
    EXPECT_TRUE(problem::matches_whole("a/x2.c", "a/{y, x{1,2}}.*"));
    EXPECT_FALSE(problem::matches_whole("a/x3.c", "a/{y, x{1,2}}.*"));
    EXPECT_FALSE(problem::matches_whole("a/b/c", "a/*"));
}

TEST(Yaml, RefusesWideAndDeepTextBeforeParsingAllOfIt) {
    for (const auto& [text, complaint] :
         {std::pair{"a: " + std::string(700'000, '['), "has more than 600000 of the characters"},
          {"a: [" + std::string(700'000, ','), "has more than 600000 of the characters"},
          {"a: " + std::string(100, '[') + std::string(100, ']'), "nested more than 64 deep"},
          {numbered_copies("- ", 1000) + "] is never reached", "nested more than 64 deep"}})
        EXPECT_THAT(refusal_of([&source = text] { Yaml::parse(source, "p.yaml"); }), HasSubstr(complaint));
}

}  // namespace grader::testing
