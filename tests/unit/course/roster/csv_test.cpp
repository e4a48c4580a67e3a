#include "base/csv.hpp"

#include <rapidcheck.h>

#include "base/display.hpp"
#include "base/text.hpp"
#include "course/roster/sheet.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

TEST(Csv, QuotesWhatNeedsIt) {
    EXPECT_EQ(csv_row({{"007"}, {"Doe, Jane"}, {"a \"b\""}, {""}, {" x"}, {"a;b"}, {"张伟"}}),
              "007,\"Doe, Jane\",\"a \"\"b\"\"\",,\" x\",\"a;b\",张伟\r\n");
    EXPECT_EQ(csv_row({{""}}), "\"\"\r\n");
}

TEST(Csv, TextIsNeverAFormula) {
    for (const std::string text :
         {"=1", "+1", "-1", "@A1", "  =1", "＝1", "＋1", "－1", "＠1", "\u3000=1", "\u00A0=1"})
        EXPECT_EQ(csv_row({{text}}), "'" + text + "\r\n");
    EXPECT_EQ(csv_row({{"\t=1"}, {"\r=1"}, {"a=1"}}), "' =1,' =1,a=1\r\n");
    EXPECT_EQ(csv_row({{"-2.5", true}, {"-2+3", true}, {"", true}}), "-2.5,'-2+3,\r\n");
}

TEST(Csv, HasNoControlCharactersOrStrayBytes) {
    EXPECT_EQ(csv_row({{"a\r\nb\x1B[0m\xFF"}}), "a b\\x1B[0m\\xFF\r\n");
}

TEST(Csv, IsReadBackAsWritten) {
    EXPECT_TRUE(rc::check([] {
        const auto text = rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab ,;\"1")));
        auto texts = *rc::gen::container<std::vector<std::string>>(text);
        std::vector<CsvCell> cells;
        cells.reserve(texts.size());
        for (std::string& each : texts) cells.push_back({each += 'x'});
        RC_PRE(!texts.empty());
        RC_ASSERT(course::parse_sheet(replace_all(csv_row(cells), "\r", ""), ',', 1).rows.at(0).cells ==
                  texts);
    }));
}

TEST(Csv, AnyBytesGiveOnePrintableCell) {
    EXPECT_TRUE(rc::check([](const std::string& bytes) {
        const std::string line = replace_all(csv_row({{bytes}, {"end"}}), "\r\n", "");
        RC_ASSERT(printable_line(line) == line);
        const course::SheetRow row = course::parse_sheet(line + "\n", ',', 1).rows.at(0);
        RC_ASSERT(row[1] == "end");
        RC_ASSERT(trim(row[0]).find_first_of("=+-@") != 0U);
    }));
}

}  // namespace grader::testing
