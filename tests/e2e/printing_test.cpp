// These tests print statements with Typst, and read the pages back with pdftotext.
#include "base/text.hpp"
#include "grader_fixture.hpp"

namespace grader::testing {

class Printing : public GraderTest {
protected:
    void SetUp() override {
        if (!use_conda_tool("typst")) GTEST_SKIP() << "Typst is not installed, since there is no micromamba";
        files.write("p/problem.yaml",
                    "problem_format_version: 2025-09\nname: {en: Twice, ru: Дважды}\nlimits: {time_limit: "
                    "1.5, memory: 300}\n");
        for (const char* test : {"sample/1", "secret/1"}) {
            files.write(std::string("p/data/") + test + ".in", test[1] == 'a' ? "21\n" : "777\n");
            files.write(std::string("p/data/") + test + ".ans", test[1] == 'a' ? "42\n" : "1554\n");
        }
        files.write("p/statement/problem.en.md",
                    "Print $\\frac{4n}{2} \\le \\sum_{i=1}^{9} \\sqrt{x_i}$ &hellip; "
                    "now.\n\n![](box.svg)\n\n| a | b |\n|-|-|\n| left | right |\n");
        files.write(
            "p/statement/box.svg",
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><text y="20">drawn</text></svg>)");
        files.write("p/statement/problem.ru.tex",
                    "\\problemname{Дважды}\nУдвойте $n$.\n\\begin{Input}Число.\\end{Input}\n");
    }

    Finished print(const std::string& path, const Words& flags = {}) const {
        Words arguments = {"export", path, "--format", "pdf", "--output", "out.pdf"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        return grader(arguments);
    }

    Words pages() const {
        Words texts = split(shell("pdftotext -layout out.pdf -").out, '\f');
        texts.pop_back();
        return texts;
    }
};

TEST_F(Printing, AStatementHasItsLimitsFormulasFiguresAndSamples) {
    ASSERT_THAT(print("p"), ExitsWith(0));
    EXPECT_THAT(pages(), ElementsAre(AllOf(HasSubstr("Twice"), HasSubstr("1.5 s"), HasSubstr("300 MiB"),
                                           HasSubstr("≤"), HasSubstr("∑"), HasSubstr("… now"),
                                           HasSubstr("drawn"), HasSubstr("right"), HasSubstr("42"),
                                           Not(HasSubstr("777")), Not(HasSubstr("frac")))));
    const std::string first = files.read("out.pdf");
    print("p");
    EXPECT_TRUE(files.read("out.pdf") == first);
}

TEST_F(Printing, TheLanguageChoosesTheStatementAndTheLabels) {
    ASSERT_THAT(print("p", {"--statement-language", "ru"}), ExitsWith(0));
    EXPECT_THAT(pages().at(0),
                AllOf(HasSubstr("Удвойте"), HasSubstr("Входные данные"), HasSubstr("Пример ввода 1")));
    const Finished missing = print("p", {"--statement-language", "de"});
    EXPECT_THAT(missing, ExitsWith(2));
    EXPECT_THAT(missing.err, HasSubstr("only in en, ru"));
}

TEST_F(Printing, AnyScriptIsPrintedAndACharacterWithoutAFontIsNamed) {
    files.write("p/statement/problem.en.md", "两倍 مرتين दोगुना\n");
    ASSERT_THAT(print("p"), ExitsWith(0));
    EXPECT_THAT(pages().at(0), HasSubstr("两倍"));
    // No font of Debian's has the letters of Toto.
    files.write("p/statement/problem.en.md", "\U0001E290\n");
    const Finished finished = print("p");
    EXPECT_THAT(finished, ExitsWith(1));
    EXPECT_THAT(finished.err, HasSubstr("no installed font can show, such as \U0001E290"));
}

TEST_F(Printing, AStatementsTextIsNeverCode) {
    files.write("p/statement/problem.en.md",
                "#read(\"/etc/passwd\") `\"]#panic()` $\\text{</script>#panic()}$ $\\nonsense$\n");
    const Finished finished = print("p");
    EXPECT_THAT(finished, ExitsWith(1));
    EXPECT_THAT(finished.err, HasSubstr("nonsense\" cannot be read"));
    EXPECT_THAT(pages().at(0), AllOf(HasSubstr("#read(\"/etc/passwd\")"), HasSubstr("\"]#panic()"),
                                     HasSubstr("\\nonsense")));
}

TEST_F(Printing, ABookletHasATitlePageAndTakesInPdfStatements) {
    files.write("p/statement/problem.en.md", "First.\n\n" + join(Words(45, "More."), "\n\n"));
    ASSERT_THAT(print("p"), ExitsWith(0));
    ASSERT_EQ(pages().size(), 2);
    fs::rename(files.path("out.pdf"), files.path("sum/problem.pdf"));
    files.write("contest.yaml",
                "id: cup\nname: Winter Cup\nstart_time: 2031-02-03T10:00:00Z\nduration: 5:00:00\n");
    files.write("problems.yaml", "- {id: p, label: A, time_limit: 7}\n- {id: sum, label: B}\n");
    const Finished finished = print(".", {"--statement-language", "ru"});
    EXPECT_THAT(finished, ExitsWith(1));
    EXPECT_THAT(finished.err, HasSubstr("sum: has no statement in \"ru\""));
    EXPECT_THAT(
        pages(),
        ElementsAre(AllOf(HasSubstr("Winter Cup"), HasSubstr("2031-02-03"), ::testing::ContainsRegex("7 ?s")),
                    HasSubstr("Задача A. Дважды"), HasSubstr("First."), HasSubstr("Sample input 1")));
}

TEST_F(Printing, AnEditorialWithinACmsStatementIsLeftOut) {
    files.write("t/task.yaml", "title: T\ntime_limit: 1\n");
    files.write("t/input/input0.txt", "1\n");
    files.write("t/output/output0.txt", "1\n");
    files.write("t/testo/soluzione_t.tex", "secret\n");
    files.write("t/testo/english.tex",
                "First \\begin{solution}secret\\end{solution} second \\include{soluzione_t} third\n"
                "\\createsection{\\Solution}{Solution} fourth\n\\Solution\nsecret\n");
    EXPECT_THAT(print("t").err, AllOf(HasSubstr("english.tex:1: \"soluzione_t\" seems to be an editorial"),
                                      HasSubstr("english.tex:3: \\Solution starts an editorial")));
    EXPECT_THAT(pages(),
                ElementsAre(AllOf(HasSubstr("third"), HasSubstr("fourth"), Not(HasSubstr("secret")))));
}

TEST_F(Printing, TheDomjudgeExportCarriesThePdf) {
    ASSERT_THAT(grader({"export", "p", "--format", "domjudge", "--output", "out.zip"}), ExitsWith(0));
    ASSERT_THAT(shell("python3 -m zipfile -e out.zip unpacked && mv unpacked/problem.pdf out.pdf"),
                ExitsWith(0));
    EXPECT_THAT(pages().at(0), HasSubstr("Twice"));
}

TEST_F(Printing, OnlyPrintingNeedsTypst) {
    EXPECT_EQ(grader({"doctor", "--json"}).json().at("printing").at(0).at("state"), "works");
    fs::create_directory(files.path("bin"));
    environment["PATH"] = files.path("bin");
    EXPECT_THAT(grader({"doctor"}).out, HasSubstr("conda-forge typst"));
    const Finished finished = print("p");
    EXPECT_THAT(finished, ExitsWith(2));
    EXPECT_THAT(finished.err, HasSubstr("typst: is not installed"));
    EXPECT_THAT(grader({"export", "p", "--format", "domjudge", "--output", "out.zip"}), ExitsWith(0));
}

}  // namespace grader::testing
