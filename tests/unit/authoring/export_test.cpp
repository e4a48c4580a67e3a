// These tests check what an export holds against what DOMjudge 8.3 and 9.0 and problemtools read.
#include "authoring/export/export.hpp"

#include <fmt/core.h>

#include <random>

#include "unit/problem/package/loading_fixture.hpp"

namespace grader::testing {

class ExportedFiles : public Loading {
protected:
    void export_as(authoring::ExportFormat format) {
        const problem::Package package = load();
        made = authoring::export_package(package, package.problem, format);
    }

    std::string file(const std::string& name) const {
        return made.files.contains(name) ? std::string(made.files.at(name).content.read().view()) : "";
    }

    std::vector<std::string> names_in(const std::string& folder) const {
        std::vector<std::string> names;
        for (const auto& [name, content] : made.files) {
            if (name.starts_with(folder)) names.push_back(name.substr(folder.size()));
        }
        return names;
    }

    problem::Problem reloaded() {
        fs::remove_all(files.path("out"));
        for (const auto& [name, content] : made.files) files.write("out/" + name, file(name));
        return load("out").problem;
    }

    /// Returns the score of a program that fails the tests whose input is in `failed`. For a pass-fail
    /// problem, it returns how many of the tests that count in a grade were passed and failed.
    static std::string score_on(const problem::Problem& problem, const std::set<std::string>& failed) {
        const std::vector<std::optional<Rational>> most = problem::max_test_scores(problem);
        const bool has_secrets = !std::ranges::all_of(problem.tests, &problem::TestCase::is_sample);
        std::vector<problem::TestResult> results;
        std::array<int, 2> counts{};
        for (std::size_t index = 0; index < problem.tests.size(); ++index) {
            const problem::TestCase& test = problem.tests[index];
            const problem::TestGroup& group = problem.groups[test.group];
            const bool passes = !failed.contains(std::string(test.input.read().view()));
            const Rational worth = group.aggregation == problem::Aggregation::legacy
                                       ? group.legacy.accept_score
                                       : most[index].value_or(0);
            results.push_back({.index = index,
                               .name = "",
                               .verdict = passes ? problem::Verdict::AC : problem::Verdict::WA,
                               .score = passes ? worth : 0});
            if (!test.is_sample || !has_secrets) ++counts.at(passes ? 1 : 0);
        }
        return problem.is_scored ? problem::grade_groups(problem, results).front().score.to_string()
                                 : fmt::format("{} passed, {} failed", counts[1], counts[0]);
    }

    authoring::Export made;
};

TEST_F(ExportedFiles, GiveFlagsAndTheOutputLimitInProblemYaml) {
    lay_out("1", {{"test_group.yaml", "output_validator_args: [float_tolerance, 1e-6]"},
                  {"1.ans", std::string(5 * MiB, '1')}});
    for (const authoring::ExportFormat format :
         {authoring::ExportFormat::legacy, authoring::ExportFormat::domjudge}) {
        export_as(format);
        EXPECT_THAT(file("problem.yaml"), AllOf(HasSubstr("\nvalidator_flags: \"float_tolerance 1e-6\"\n"),
                                                HasSubstr("  output: 16\n")));
        EXPECT_THAT(reloaded().tests.at(0).output_validator_arguments,
                    ElementsAre("float_tolerance", "1e-6"));
        EXPECT_THAT(made.losses, IsEmpty());
    }
}

TEST_F(ExportedFiles, NameOnlyAValidationThatDomjudgeKnows) {
    for (const auto& [type, kind, loss] : std::vector<std::array<std::string, 3>>{
             {"[scoring, interactive]", "type: scoring\nvalidation: custom interactive\n", "scores"},
             {"[interactive, multi-pass]", "type: pass-fail multi-pass\nvalidation: custom interactive\n",
              "passes"},
             {"multi-pass", "type: pass-fail\nvalidation: custom multi-pass\n", "passes"}}) {
        lay_out("data/secret/1", {{"problem.yaml", "problem_format_version: 2025-09\ntype: " + type},
                                  {"output_validator/a.py", ""}});
        export_as(authoring::ExportFormat::domjudge);
        EXPECT_THAT(file("problem.yaml"), HasSubstr(kind));
        EXPECT_THAT(made.losses, Contains(HasSubstr(loss)));
    }
}

TEST_F(ExportedFiles, NameWhatDomjudgeWouldIgnore) {
    for (const auto& [loss, texts] : std::vector<std::pair<std::string, Texts>>{
             {"differ between tests",
              {{"data/sample/1.in", ""},
               {"data/sample/1.ans", ""},
               {"data/sample/1.yaml", "output_validator_args: [case_sensitive]"}}},
             {"added to each submission", {{"include/c/main.c", ""}}},
             {"source's size", {{"problem.yaml", "limits: {code: 1}"}}},
             {"subfolders", {{"output_validator/a.c", ""}, {"output_validator/lib/a.h", ""}}},
             {"how to build", {{"output_validator/a.rs", ""}}},
             {"more than one",
              {{"problem.yaml", "validation: custom"},
               {"output_validators/a.py", ""},
               {"output_validators/b.py", ""}}},
             {"flags for an interactor",
              {{"problem.yaml", "validation: custom interactive\nvalidator_flags: x"},
               {"output_validators/a.py", ""}}}}) {
        lay_out("data/secret/1", texts);
        export_as(authoring::ExportFormat::domjudge);
        EXPECT_THAT(made.losses, ElementsAre(HasSubstr(loss)));
    }
}

TEST_F(ExportedFiles, TellDomjudgeHowToBuildSeveralSourcesAndWhereTheStatementIs) {
    lay_out("data/secret/1", {{"output_validator/kit.py", ""},
                              {"output_validator/verdict.py", "import kit\n"},
                              {"statement/problem.en.pdf", "%PDF-"}});
    export_as(authoring::ExportFormat::domjudge);
    EXPECT_THAT(file("output_validators/validator1/run"), HasSubstr("python3 \"$here\"/verdict.py \"$@\""));
    EXPECT_EQ(file("problem.pdf"), "%PDF-");
    lay_out("data/secret/1", {{"output_validator/a.cpp", ""}, {"output_validator/b.cpp", ""}});
    export_as(authoring::ExportFormat::domjudge);
    EXPECT_THAT(file("output_validators/validator1/build"), HasSubstr("-o run a.cpp b.cpp"));
}

TEST_F(ExportedFiles, HoldATestlibCheckerAndInteractorInOneFolder) {
    lay_out(
        "1",
        {{"problem.xml",
          "<problem><judging><testset><time-limit>1</time-limit><memory-limit>1</memory-limit>"
          "<input-path-pattern>%d.in</input-path-pattern><answer-path-pattern>%d.ans</answer-path-pattern>"
          "<tests><test/></tests></testset></judging><files><resources><file path='testlib.h'/></resources>"
          "</files><assets><checker><source path='a/main.cpp'/></checker>"
          "<interactor><source path='b/main.cpp'/></interactor></assets></problem>"},
         {"testlib.h", ""},
         {"a/main.cpp", "#include \"testlib.h\"\n"},
         {"b/main.cpp", "#include \"testlib.h\" \n"}});
    export_as(authoring::ExportFormat::domjudge);
    EXPECT_THAT(names_in("output_validators/validator1/"),
                ElementsAre("build", "checker.cpp", "interactor.cpp", "run", "testlib.h"));
    EXPECT_THAT(made.losses, IsEmpty());
}

TEST_F(ExportedFiles, KeepPartialScoresInTheLegacyFormat) {
    lay_out("data/secret/1", {{"problem.yaml", "problem_format_version: 2025-09\ntype: scoring"},
                              {"submissions/partially_accepted/a.py", ""}});
    for (const char* name : {"data/sample/1", "data/secret/2"}) add_test(name);
    export_as(authoring::ExportFormat::legacy);
    EXPECT_THAT(names_in("submissions/"), ElementsAre("partially_accepted/a.py"));
    EXPECT_THAT(file("data/testdata.yaml"), HasSubstr("range: 0 100\n"));
    const problem::Problem problem = reloaded();
    EXPECT_THAT(file("data/sample/testdata.yaml"), HasSubstr("grader_flags: first_error\n"));
    const problem::GroupResult half =
        problem::grade_groups(problem,
                              {{.index = 0, .name = "", .verdict = problem::Verdict::AC, .score = 0},
                               {.index = 1, .name = "", .verdict = problem::Verdict::AC, .score = 50},
                               {.index = 2, .name = "", .verdict = problem::Verdict::WA, .score = 0}})
            .front();
    EXPECT_EQ(half.verdict, problem::Verdict::AC);
    EXPECT_EQ(half.score, Rational(50));
}

TEST_F(ExportedFiles, CannotGiveAValidatorItsOwnWorkingFolder) {
    lay_out("1", {{"output_validator/words.txt", ""}, {"output_validator/a.py", "open('words.txt')"}});
    export_as(authoring::ExportFormat::modern);
    EXPECT_THAT(made.losses, ElementsAre(HasSubstr("its own files in its working folder")));
    files.write("p/output_validator/a.py", "open(Path(__file__).parent / 'words.txt')");
    export_as(authoring::ExportFormat::modern);
    EXPECT_THAT(made.losses, IsEmpty());
}

TEST_F(ExportedFiles, RenameTestsThatOtherJudgesWouldSkip) {
    lay_out("data/secret/n=5", {});
    add_test("data/secret/n_5");
    export_as(authoring::ExportFormat::modern);
    EXPECT_THAT(names_in("data/secret/"), ElementsAre("n_5.ans", "n_5.in", "n_5_1.ans", "n_5_1.in"));
}

TEST_F(ExportedFiles, KeepAPlainFoldersSampleASampleWithoutPoints) {
    lay_out("1", {{"problem.yaml", "type: scoring"}});
    add_test("sample1");
    EXPECT_THAT(problem::max_test_scores(load().problem), ElementsAre(Rational(0), Rational(100)));
    for (const authoring::ExportFormat format :
         {authoring::ExportFormat::modern, authoring::ExportFormat::legacy,
          authoring::ExportFormat::domjudge}) {
        export_as(format);
        EXPECT_THAT(made.test_names,
                    ElementsAre(std::pair("1", "secret/2"), std::pair("sample1", "sample/1")));
        EXPECT_EQ(reloaded().tests.size(), 2);
    }
}

TEST_F(ExportedFiles, ScoreAsTheOriginalDoes) {
    std::mt19937 random(1);
    for (int round = 0; round < 32; ++round) {
        const bool is_plain = round % 2 == 0;
        fs::remove_all(files.path("p"));
        if (!is_plain || round % 4 == 0)
            files.write("p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring");
        std::set<std::string> failed;
        for (std::size_t count = 1 + random() % 7; count > 0; --count) {
            const std::size_t kind = count == 1 && !is_plain ? 1 : random() % 4;
            const std::string start = is_plain ? std::array{"sample", "", "test", "example"}.at(kind)
                                               : std::array{"data/sample/", "data/secret/pass-fail/",
                                                            "data/secret/sum/", "data/secret/min/"}
                                                     .at(kind);
            const std::string name = start + std::to_string(count);
            add_test(name);
            files.write("p/" + name + ".in", name);
            if (random() % 3 == 0) failed.insert(name);
            if (!is_plain && kind > 0)
                files.write("p/" + start + "test_group.yaml",
                            "max_score: 25\nscore_aggregation: " + base_name(start));
        }
        for (const authoring::ExportFormat format :
             {authoring::ExportFormat::modern, authoring::ExportFormat::legacy}) {
            export_as(format);
            EXPECT_THAT(made.losses, IsEmpty());
            EXPECT_EQ(score_on(reloaded(), failed), score_on(load().problem, failed)) << round;
        }
    }
}

}  // namespace grader::testing
