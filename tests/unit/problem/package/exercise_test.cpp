#include "problem/package/package.hpp"
#include "problem/package/wanted_files.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

/// Returns each taken file as "name=content".
Words taken_from(const Words& wanted, const std::map<std::string, std::string>& handed) {
    Files files;
    for (const auto& [name, content] : handed) files.push_back({name, false, content});
    const problem::WantedFiles taken = problem::take_wanted_files({.wanted = wanted}, files);
    Words listed;
    for (const File& file : taken.files) listed.push_back(file.name + "=" + file.content);
    return taken.ambiguity.empty() ? listed : Words{taken.ambiguity};
}

}  // namespace

TEST(WantedFiles, AreFoundInAnyFolderWithTheirHelpers) {
    EXPECT_THAT(
        taken_from({"src/main/Bob.java"},
                   {{"bob.java", "Aid"}, {"Aid.java", "Deep"}, {"Deep.java", ""}, {"Main.java", "Bob"}}),
        ElementsAre("src/main/Bob.java=Aid", "src/main/Aid.java=Deep", "src/main/Deep.java="));
    EXPECT_THAT(taken_from({"a.py"}, {{"hw/a.py", "new"}, {"hw/old/a.py", "old2"}}), ElementsAre("a.py=new"));
    EXPECT_THAT(taken_from({"a.py"}, {{"one/a.py", "1"}, {"two/a.py", "2"}}),
                ElementsAre("both one/a.py and two/a.py could be a.py"));
}

TEST(WantedFiles, PatternsTakeAWholeProject) {
    EXPECT_THAT(taken_from({"*.c"}, {{"hw.zip/a.c", ""}, {"hw.zip/lib/b.c", ""}, {"hw.zip/b.o", "\177ELF"}}),
                ElementsAre("a.c=", "lib/b.c="));
    EXPECT_THAT(taken_from({"src/*.c"}, {{"hw/src/a.c", ""}}), ElementsAre("src/a.c="));
}

TEST(ExerciseFile, NamesThePlaceAndTheFixOfEachFault) {
    const std::string cases = "files: [a.c]\ncases:\n";
    for (const auto& [settings, message] : std::vector<std::pair<std::string, std::string>>{
             {"version: 2\n", "yaml:1: this exercise is for a newer grader"},
             {"framwork: pytest\n", "did you mean \"framework\""},
             {"files: [a.c]\nframework: pytests\n", "yaml:2:"},
             {"files: [a.c]\nframework: junit\n", "yaml:2: tests/ has no tests for junit"},
             {"files: [a.c]\n", "names neither a framework nor any cases"},
             {"cases: [{run: a}]\n", "does not say which files a hand-in has"},
             {"files: [../a.c]\n", "yaml:1: \"../a.c\" is not a file's name"},
             {cases + "  - {name: a}\n", "yaml:3: this case has no command"},
             {cases + "  - {run: a}\n", "takes its output from a solution, and there is none"},
             {cases + "  - {run: a, exit: 1}\n  - {run: a, exit: 2}\n",
              "yaml:4: an earlier case is also called \"a\""},
             {cases + "  - {run: a, stdout: {contain: x}}\n", "did you mean \"contains\""},
             {cases + "  - {run: a, stdout: {regex: \"(\"}}\n", "yaml:3: \"(\" is no regular expression"},
             {cases + "  - {run: a, stdout: {last_number: four}}\n", "yaml:3: \"four\" is no number"},
             {cases + "  - {run: a, files: {o: wanted.txt}}\n", "did you mean \"want.txt\""},
             {cases + "  - {run: a, exit: 1, points: -1}\n", "yaml:3:"}}) {
        const TestFolder folder;
        folder.write("tests/want.txt", "");
        folder.write("exercise.yaml", settings);
        Diagnostics warnings;
        EXPECT_THAT(refusal_of([&] { problem::load_package(folder.path(), warnings); }), HasSubstr(message))
            << settings;
    }
}

}  // namespace grader::testing
