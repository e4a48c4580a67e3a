#include "statement_fixture.hpp"

namespace grader::testing {

using MarkdownStatement = StatementTest;

TEST_F(MarkdownStatement, HasTitleSectionsListsAndTables) {
    EXPECT_THAT(
        markdown("## Input\n\n3. *a* `b<`\n\n| x |\n|--:|\n| &le; |\n"),
        HasInOrder({"<h2>Plain</h2>", "<h3>Input</h3>", R"(<ol start="3"><li><em>a</em> <code>b&lt;</code>)",
                    R"(<td class="right">&le;</td>)"}));
    EXPECT_EQ(warnings, "");
}

TEST_F(MarkdownStatement, KeepsFormulasAsTheyAreWritten) {
    for (const std::string tex : {R"(a_1 * b_2 * \{c\} \\ d)", "a[i](x)", "a<b>c", "[^1] `x`"}) {
        EXPECT_THAT(markdown("So $" + tex + "$, or\n\n$$\n" + tex + "\n$$\n"),
                    HasInOrder({R"(<span class="formula">)" + escape_html(tex) + "</span>",
                                R"(<span class="formula displayed">)", escape_html(tex)}));
    }
}

TEST_F(MarkdownStatement, PutsInConstants) {
    EXPECT_THAT(markdown("{{most}} $n \\le {{most.tex}}$ {{other}}"),
                HasInOrder({"1000 ", "n \\le 10^3<", "{{other}}"}));
}

TEST_F(MarkdownStatement, PlacesSamplesWhereItIsTold) {
    EXPECT_THAT(markdown("first {{nextsample}} second `{{nextsample}}`\n\n{{remainingsamples}}\n\nlast\n"),
                HasInOrder({"first </p>", "sample/1 in", "sample/1 ans", "second <code>{{nextsample}}",
                            "sample/2 in", "last"}));
    EXPECT_EQ(warnings, "");
    EXPECT_THAT(markdown("only"),
                AllOf(HasInOrder({"only", "sample/1 in", "sample/2 in"}), Not(HasSubstr("secret"))));
    markdown("{{remainingsamples}}\n\n{{nextsample}}");
    EXPECT_THAT(warnings, HasSubstr("problem.en.md:3: asks for the next sample when none is left"));
}

TEST_F(MarkdownStatement, NumbersFootnotesByTheirFirstMark) {
    EXPECT_THAT(
        markdown(
            "x[^b] y[^a] z[^b] [^c]\n\n[^a]: one $n$\n[^b]: two\n\n    more[^b]\n\n```\n[^c]: code\n```\n"),
        HasInOrder({">1</a></sup> y", ">2</a></sup> z", ">1</a></sup> [^c]", "<pre>[^c]: code",
                    "<p>two</p><p>more", R"(one <span class="formula">n)"}));
}

TEST_F(MarkdownStatement, KeepsOnlyHarmlessHtml) {
    const std::string html = markdown(
        "<script>x()</script>\n\n<!-- for\n\nthe jury -->\n\na<sup onclick=\"x()\">2</sup> <b>open\n\n"
        "[l](javascript:x()) [w](https://example.org/?a&b\"c) <img src=\"dot.png\" onerror=\"x()\"> "
        "</article>");
    EXPECT_THAT(html, HasInOrder({"&lt;script&gt;x()", "a<sup>2</sup> <b>open</b></p>", "<span>l</span>",
                                  R"(href="https://example.org/?a&amp;b&quot;c")",
                                  "<img src=\"data:image/png;", "&lt;/article&gt;"}));
    for (const char* part : {"jury", "onclick", "onerror", "javascript"})
        EXPECT_THAT(html, Not(HasSubstr(part)));
}

TEST_F(MarkdownStatement, CaptionsAFigureThatStandsAlone) {
    files.write("p/statement/a b.svg", "<svg/>");
    EXPECT_THAT(markdown("![One *dot*](a%20b.svg)"),
                HasInOrder({"data:image/svg+xml;", R"(alt="One dot"><span class="caption">One dot</span>)"}));
    EXPECT_THAT(markdown("![dot](dot.png) is one"), Not(HasSubstr("caption")));
}

TEST_F(MarkdownStatement, EmbedsOnlyImagesFromItsOwnFolder) {
    files.write("p/data/secret/1.png", "\x89PNG\r\n");
    fs::create_symlink("../data/secret/1.png", files.path("p/statement/link.png"));
    files.write("p/statement/text.png", "words");
    files.write("p/statement/huge.png", "\x89PNG\r\n" + std::string(8 * MiB, 'x'));
    EXPECT_THAT(
        markdown("![](gone.png)\n![](../data/secret/1.png)\n![](link.png)\n![](text.png)\n![](huge.png)\n"
                 "![](https://example.org/a.png)\n![](" +
                 files.path("p/data/secret/1.png").native() + ")"),
        Not(HasSubstr("<img")));
    EXPECT_THAT(warnings,
                HasInOrder({"problem.en.md:1: the figure \"gone.png\" is missing", "md:2:", "is outside",
                            "md:3:", "is outside", "md:4:", "is no image", "md:5:", "is larger than 8 MiB",
                            "md:6:", "is outside", "md:7:", "is outside"}));
}

}  // namespace grader::testing
