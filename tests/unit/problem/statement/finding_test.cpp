#include "statement_fixture.hpp"

namespace grader::testing {

using FindingStatements = StatementTest;

TEST_F(FindingStatements, PrefersEnglishAndThenASourceToAPdf) {
    EXPECT_EQ(rendered(), "");
    files.write("p/problem.pdf", "%PDF-1");
    EXPECT_THAT(rendered(),
                AllOf(HasSubstr("data:application/pdf;base64,JVBERi0x"), Not(HasSubstr("sample/1"))));
    files.write("p/problem_statement/problem.sv.md", "Hej");
    EXPECT_THAT(rendered(), HasInOrder({R"(lang="sv")", "Enkel", "Hej"}));
    files.write("p/statement/problem.en.pdf", "%PDF-2");
    EXPECT_THAT(rendered(), HasSubstr("JVBERi0y"));
    files.write("p/statement/problem.md", "Hello");
    EXPECT_THAT(rendered(), HasSubstr("Hello"));
}

TEST_F(FindingStatements, RefusesWhatOnlyPosesAsOne) {
    files.write("p/problem.pdf", "<html>");
    EXPECT_EQ(rendered(), "");
    EXPECT_THAT(warnings, HasSubstr("problem.pdf: is no PDF file"));
    fs::create_symlink("../data/secret/1.in", files.path("p/statement/problem.en.md"));
    EXPECT_EQ(rendered(), "");
    EXPECT_THAT(warnings, HasSubstr("is outside the statement's folder"));
    fs::remove_all(files.path("p/statement"));
    fs::create_directory_symlink(".", files.path("p/statement"));
    EXPECT_EQ(markdown("Text"), "");
    EXPECT_THAT(warnings, HasSubstr("holds the secret test secret/1"));
}

TEST_F(FindingStatements, ShowsSamplesAsTheirSideFilesSay) {
    files.write("p/data/sample/1.in.statement", "\nshown in");
    files.write("p/data/sample/1.ans.statement", "shown <ans>");
    files.write("p/data/sample/2.out", "shown out");
    files.write("p/generators/generators.yaml", "data: {sample: {data: {z: {in.statement: planned}}}}");
    files.write("p/data/sample/10.interaction", "<a\n<b\n>c\n---\n<d\n");
    EXPECT_THAT(markdown(""),
                AllOf(HasInOrder({"<pre>\n\nshown in", "shown &lt;ans&gt;", "sample/2 in", "shown out",
                                  "Sample interaction 3", "Read</b><pre>\na\nb\n<", "Write</b><pre>\nc\n<",
                                  "Pass 2", "Read</b><pre>\nd", "planned"}),
                      Not(HasSubstr("sample/1 ")), Not(HasSubstr("sample/2 ans"))));
}

}  // namespace grader::testing
