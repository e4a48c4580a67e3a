// These tests check how a package's format and task type are chosen.
#include "problem/formats/format.hpp"

#include "base/text.hpp"
#include "loading_fixture.hpp"
#include "problem/package/statement_source.hpp"

namespace grader::testing {
namespace {

bool is_quiz(const fs::path& root) {
    return fs::exists(root / "quiz.txt");
}

/// Each line of quiz.txt is a test: "NAME INPUT ANSWER".
void load_quiz(problem::Package& package, const problem::Answers& /*answers*/, Diagnostics& diagnostics) {
    const std::string text = read_file(package.root / "quiz.txt");
    for (const std::string_view line : split_lines(text)) {
        const Words words = split_words(line);
        if (words.size() != 3)
            return diagnostics.error(package.root / "quiz.txt", 0, "needs three words a line");
        package.problem.tests.push_back(
            {words[0], 0, problem::DataFile(Blob(words[1])), problem::DataFile(Blob(words[2]))});
    }
}

}  // namespace

class NewFormat : public Loading {
protected:
    NewFormat() { formats.insert(formats.begin(), {"Quiz", is_quiz, load_quiz}); }
    ~NewFormat() override { formats.erase(formats.begin()); }

    std::vector<problem::PackageFormat>& formats = problem::package_formats();
};

TEST_F(NewFormat, IsDetectedAndLoadedFromAFolderOrAZip) {
    files.write("p/quiz.txt", "easy 1 2\nhard 3 4\n");
    files.zip("q.zip", {{"quiz.txt", files.read("p/quiz.txt")}});
    for (const char* name : {"p", "q.zip"}) {
        const problem::Package package = load(name);
        EXPECT_THAT(names_of(package), ElementsAre("easy", "hard"));
        EXPECT_EQ(package.problem.tests.back().answer.read().view(), "4");
        EXPECT_EQ(package.conventions.format_name, "Quiz");
        EXPECT_FALSE(package.conventions.is_writable);
        EXPECT_FALSE(problem::find_statement(package));
    }
    files.write("p/quiz.txt", "easy\n");
    EXPECT_THAT(refusal(), HasSubstr("quiz.txt: needs three words"));
    lay_out("1", {});
    EXPECT_EQ(load().conventions.format_name, "plain");
}

TEST_F(Loading, NamesTheTaskType) {
    for (const auto& [type, name] : Texts{{"pass-fail", "batch"},
                                          {"interactive", "interactive"},
                                          {"multi-pass", "multi-pass"},
                                          {"[multi-pass, interactive]", "interactive-multi-pass"},
                                          {"submit-answer", "output-only"}}) {
        lay_out("data/secret/1", {{"problem.yaml", "type: " + type}, {"output_validator/a.py", ""}});
        EXPECT_EQ(load().problem.task_type, name);
    }
    files.write("p/problem.yaml", "type: [submit-answer, interactive]");
    EXPECT_THAT(refusal(), HasSubstr("problem.yaml:1: a submit-answer problem cannot be interactive"));
}

}  // namespace grader::testing
