#include "statement_fixture.hpp"

namespace grader::testing {

using LatexStatement = StatementTest;

TEST_F(LatexStatement, KnowsTheFormatsCommands) {
    EXPECT_THAT(latex(R"(\problemname{Sum $x$}
\illustration{0.3}{dot}{A dot}
\begin{Input} \constant{most} $\constant{most.tex}$ ``a'' <<b>> c---d \t{e--f}\footnote{Aside} \end{Input}
\nextsample
\begin{Output}[of] it\end{Output} \remainingsamples \noindent last)"),
                HasInOrder({R"(<h2>Sum <span class="formula">x</span></h2>)", R"(class="aside")",
                            "data:image/png", "width:30cqw", "A dot", "<h3>Input</h3>", "1000 ", ">10^3<",
                            "“a” «b» c—d <code>e--f</code><sup>", "sample/1 in", "<h3>Output</h3>", "[of] it",
                            "sample/2 in", "last", "Aside"}));
    EXPECT_EQ(warnings, "");
}

TEST_F(LatexStatement, TakesTheTitleFromTheMetadataIfItGivesNone) {
    for (const char* start : {"", "\\problemname{}", "\\problemname\n"})
        EXPECT_THAT(latex(start + std::string("Text")), HasSubstr("<h2>Plain</h2><p>Text</p>"));
}

TEST_F(LatexStatement, HasTablesAndNumberedFigures) {
    files.write("p/statement/plot.pdf", "%PDF-1.4");
    EXPECT_THAT(
        latex(R"(See \ref{f}. \begin{figure}[h]\centering\includegraphics[width=2cm]{plot}
\caption{Growth}\label{f}\end{figure}
\begin{table}\begin{tabular}{|r|p{3cm}|}\hline a & b \\ \multicolumn{2}{c}{d}\end{tabular}\caption{Two}\end{table})"),
        HasInOrder({"See 1.", R"(download="plot.pdf" href="data:application/pdf;)", "Figure 1: Growth",
                    R"(<td class="right">a)", R"(colspan="2">d)", "Table 1: Two"}));
    EXPECT_EQ(warnings, "");
}

TEST_F(LatexStatement, LeavesCommentsAndVerbatimTextAlone) {
    EXPECT_THAT(latex("% \\input{gone}\n\\verb|\\input{%}| 5\\% \\url{https://example.org/a%20b}\n"
                      "\\begin{verbatim}\n\\constant{most}\n\\end{verbatim}\n\\newcommand{\\t}{mine}\\t"),
                HasInOrder({"<code>\\input{%}</code> 5%", "href=\"https://example.org/a%20b\"",
                            "<pre>\\constant{most}", "mine"}));
    EXPECT_EQ(warnings, "");
}

TEST_F(LatexStatement, IncludesOnlyFilesOfItsOwnFolder) {
    files.write("p/statement/part.tex", "inner\n\\includegraphics{gone}");
    files.write("p/statement/loop.tex", "\\input{loop}");
    const std::string secret = files.path("p/data/secret/1.in");
    EXPECT_THAT(latex("\\input{part}\n\\input{../data/secret/1.in}\n\\verbatiminput{" + secret +
                      "}\n\\input{loop}\n\\subfile{" + secret + "}"),
                AllOf(HasSubstr("inner"), Not(HasSubstr("secret/1 in"))));
    EXPECT_THAT(warnings, AllOf(HasInOrder({"problem.en.tex:2:", "is outside", "problem.en.tex:3:",
                                            "is outside", "loop.tex:1:", "includes itself"}),
                                HasSubstr("part.tex:2: the figure \"gone\" is missing")));
}

TEST_F(LatexStatement, LinksOnlyToTheWeb) {
    EXPECT_THAT(latex(R"(\href{javascript:x()}{a} \href{https://example.org}{b} <script>)"),
                HasInOrder({"<span>a</span>", R"(<a href="https://example.org")", "&lt;script&gt;"}));
}

TEST_F(LatexStatement, WarnsOfWhatItLeavesOut) {
    EXPECT_THAT(latex("a\n\n\\unheard{of}\n\\constant{least} b"), HasInOrder({"<p>a</p>", "?? b"}));
    EXPECT_THAT(warnings, AllOf(HasSubstr("problem.en.tex:3: \\unheard{of} is unknown"),
                                HasSubstr("problem.en.tex:4: there is no constant \"least\"")));
}

TEST_F(LatexStatement, IsShownAsItsSourceAfterAnError) {
    EXPECT_THAT(latex("a\n\nb < } c\n"), HasInOrder({"<pre>a\n\nb &lt; } c", "sample/1 in"}));
    EXPECT_THAT(warnings, HasSubstr("problem.en.tex:3: the LaTeX cannot be read"));
}

class PolygonStatement : public StatementTest {
protected:
    PolygonStatement() {
        files.write("q/problem.xml", R"(<problem><names><name language="english" value="Named"/></names>
<judging><testset name="tests"><time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample="true"/></tests></testset></judging></problem>)");
        files.write("q/tests/01", "judged in");
        files.write("q/tests/01.a", "judged out");
    }
};

TEST_F(PolygonStatement, KnowsOlympSty) {
    files.write("q/statements/chinese/problem.tex", "other");
    files.write("q/statements/english/example.01", "shown in");
    files.write("q/statements/english/example.01.a", "shown out");
    files.write("q/statements/english/problem.tex",
                R"(\begin{problem}{Sum}{stdin}{stdout}{1 second}{256 megabytes}
Add $$$a$$$. \InputFile Two. \Examples \begin{example}\exmpfile{example.01}{example.01.a}%
\exmp{1 2}{3}\end{example} \Note Easy. \end{problem})");
    EXPECT_THAT(rendered("q"), AllOf(HasInOrder({"<h2>Sum</h2>", R"(<span class="formula">a<)",
                                                 "<h3>Input</h3>", "shown in", "shown out", "1 2", "Easy."}),
                                     Not(HasSubstr("judged"))));
    EXPECT_EQ(warnings, "");
}

TEST_F(PolygonStatement, IsPutTogetherFromSectionsOrElseIsItsPdf) {
    files.write("q/statements/.pdf/english/problem.pdf", "%PDF-1.4");
    EXPECT_THAT(rendered("q"), HasSubstr("data:application/pdf;"));
    for (const std::string name : {"legend", "output", "notes"})
        files.write("q/statement-sections/english/" + name + ".tex", "The " + name);
    EXPECT_THAT(rendered("q"), HasInOrder({"<h2>Named</h2>", "The legend", "<h3>Output</h3>", "The output",
                                           "judged in", "The notes"}));
}

}  // namespace grader::testing
