// These tests check what `verify --html` writes, and when it cannot. tests/browser checks what a browser
// makes of the page.
#include "grader_fixture.hpp"

namespace grader::testing {

using VerifyHtml = GraderTest;

TEST_F(VerifyHtml, PutsEveryProblemOnOnePageEvenABrokenOne) {
    files.write("broken/problem.yaml", "limits: {time_limit: soon}\n");
    files.write("sum/submissions/accepted/overflow.c", files.read("submissions/overflow.c"));
    const Finished finished = grader({"verify", "sum", "broken", "--html", "out/page.html", "--json"});
    EXPECT_THAT(finished, ExitsWith(2));
    EXPECT_EQ(finished.json().at("problems").as_array().size(), 2);
    EXPECT_THAT(files.read("out/page.html"),
                AllOf(HasSubstr("<h1>sum</h1>"), HasSubstr("not as labelled"), HasSubstr("-294967296"),
                      HasSubstr("<svg class=\"plot\""), HasSubstr("<h1>broken</h1>"),
                      HasSubstr("broken/problem.yaml:1"), Not(HasSubstr("KaTeX"))));
}

TEST_F(VerifyHtml, ShowsSamplesThatAreOnlyPlannedWhicheverTestsAreJudged) {
    files.write("p/statement/problem.en.md", "Add them.");
    files.write("p/submissions/accepted/sum.c", files.read("submissions/sum.c"));
    files.write(
        "p/generators/generators.yaml",
        "data:\n  sample:\n    data:\n      a: {in: 1200 34}\n      b: {in: 1 1, in.statement: one one}\n"
        "  secret:\n    data:\n      c: {in: 98760 5}\n");
    EXPECT_THAT(grader({"verify", "p", "--tests", "secret", "--html", "page.html"}), ExitsWith(0));
    EXPECT_THAT(files.read("page.html"), AllOf(HasSubstr("<pre>\n1200 34"), HasSubstr("<pre>\n1234"),
                                               HasSubstr("<pre>\none one"), Not(HasSubstr("98760 5"))));
}

TEST_F(VerifyHtml, ShowsLatexAsItsSourceWithoutPandoc) {
    files.write("sum/statement/problem.en.tex", "Add \\emph{them}.");
    environment["PATH"] = files.path("home");
    const Finished finished = grader({"verify", "sum", "--html", "page.html"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.out, HasSubstr("apt-get install pandoc"));
    EXPECT_THAT(files.read("page.html"), HasSubstr("<pre>Add \\emph{them}.</pre>"));
}

TEST_F(VerifyHtml, RefusesAFileThatItCannotWriteBeforeAnyWork) {
    for (const std::string path : {"sum", "sum/1.in/page.html"}) {
        const Finished finished = grader({"verify", "sum", "--html", path});
        EXPECT_THAT(finished, ExitsWith(2));
        EXPECT_THAT(finished.err, HasSubstr(path + ": cannot be written"));
        EXPECT_EQ(finished.out, "");
    }
}

}  // namespace grader::testing
