#include <boost/json/parse.hpp>

#include "judge/reports/report_json.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

/// Returns a report in which every text tries to clear the screen, and is not valid UTF-8.
judge::ProblemReport hostile_report() {
    const std::string text = "a\033[2J\r\xFF";
    judge::ProblemReport report{text, text, problem::Limits{}, 1};
    report.findings.warning(text, 1, text + "\n" + text, text);
    problem::Judgement judgement{problem::Verdict::WA, text, false, text};
    judgement.tests.push_back(
        {0, text, problem::Verdict::WA, {}, {}, 0, false, 1, text + "\n" + text, {{"input", text}}});
    report.submissions.push_back({text, judgement, false, text});
    return report;
}

}  // namespace

TEST(Report, KeepsEveryonesTextFromSteeringTheTerminal) {
    const judge::ProblemReport report = hostile_report();
    const Style plain;
    for (const std::string& text :
         {judge::render_heading(report, {"none", "watch"}, plain), judge::render_verification(report, plain),
          judge::render_judgement(report, report.submissions[0], true, plain)}) {
        EXPECT_THAT(text, HasSubstr("a\\x1B[2J"));
        EXPECT_EQ(text.find_first_of("\033\r\xFF"), std::string::npos) << text;
    }
}

TEST(Report, IsValidJsonWhateverTheBytes) {
    const json::value parsed = json::parse(json_document(judge::json_of(hostile_report())));
    EXPECT_EQ(parsed.at("name"), "a\033[2J\r\\xFF");
    EXPECT_EQ(parsed.at("schema"), 1);
}

TEST(Report, LinesUpColumnsInAnyScript) {
    Table table("lr");
    table.add({{"\u65E5\u672C"}, {"1"}});
    table.add({{"abcde"}, {"22"}});
    EXPECT_EQ(table.render(Style()), "\u65E5\u672C    1\nabcde  22\n");
}

}  // namespace grader::testing
