#include <algorithm>

#include "base/text.hpp"

#include <rapidcheck.h>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

TEST(Text, OrdersNumbersByValue) {
    std::vector<std::string> names = {"10", "b1", "2", "a10", "a9", "02", "a9x"};
    std::ranges::sort(names, natural_less);
    EXPECT_THAT(names, ElementsAre("02", "2", "10", "a9", "a9x", "a10", "b1"));
}

TEST(Text, SuggestsTheNearestNameOrListsThemAll) {
    const std::vector<std::string> known = {"time_limit", "memory"};
    EXPECT_EQ(suggestion("time_limt", known), "did you mean \"time_limit\"?");
    EXPECT_EQ(suggestion("colour", known), "use one of: time_limit, memory");
}

TEST(Text, QuotesWordsForAShell) {
    EXPECT_EQ(shell_command(std::vector<std::string>{"gen.py", "a b", "it's", "", "$HOME"}),
              R"(gen.py 'a b' 'it'\''s' '' '$HOME')");
}

TEST(Display, SpellsOutWhatCouldSteerATerminal) {
    EXPECT_EQ(printable("a\033[2J\r\n\xFF\xC2\x9B\xE2\x80\xAE\xC3\xA9"),
              "a\\x1B[2J\\r\n\\xFF\\u009B\\u202E\xC3\xA9");  // NOLINT(misc-misleading-bidirectional)
    EXPECT_EQ(printable_line("a\nb"), "a\\nb");
    EXPECT_EQ(in_quotes("1\u00A02\uFEFF"), "\"1\\u00A02\\uFEFF\"");
}

TEST(Display, MakesAnyBytesValidAndFreeOfControls) {
    EXPECT_TRUE(rc::check([](const std::string& bytes) {
        const std::string shown = printable_line(bytes);
        RC_ASSERT(valid_utf8(shown) == shown);
        RC_ASSERT(std::ranges::none_of(shown, [](char c) { return (c & 0xE0) == 0; }));
        RC_ASSERT(valid_utf8(decode_text(bytes)) == decode_text(bytes));
    }));
}

TEST(Display, CutsBetweenCharactersAndMeasuresColumns) {
    EXPECT_EQ(abridged("ab\u65E5\u672C", 4), "ab...");
    EXPECT_EQ(display_width("ab\u65E5e\u0301"), 5);
    EXPECT_EQ(last_lines("1\n2\r\n3\n\n", 2), "2\n3");
}

TEST(Encoding, ReadsUnicodeAsWindowsSavesIt) {
    EXPECT_EQ(decode_unicode("\xEF\xBB\xBF"
                             "42\n"),
              "42\n");
    EXPECT_EQ(decode_unicode(as_utf16("42\r\n")), "42\r\n");
    EXPECT_EQ(decode_unicode(as_utf16("42\n").substr(2)), "42\n");
    EXPECT_EQ(decode_unicode(std::string("\xFE\xFF\0004\0002", 6)), "42");
    EXPECT_EQ(decode_unicode("\xFF\xFEodd"), "\xFF\xFEodd");
}

TEST(Encoding, GuessesALegacyEncodingLast) {
    EXPECT_EQ(decode_text("caf\xC3\xA9"), "caf\u00E9");
    EXPECT_EQ(decode_text("// caf\xE9\n"), "// caf\u00E9\n");
    EXPECT_EQ(decode_text("print('A\361o')"), "print('Año')");
    EXPECT_EQ(decode_text("# \361\363\354\354\340 \344\342\363\365 \367\350\361\345\353"),
              "# сумма двух чисел");
    // The last byte of this comment is that of a backslash.
    EXPECT_EQ(decode_text("// \215\207\214v\202\360\225\134\216\246\202\267\202\351\213@\224\134"),
              "// 合計を表示する機能");
}

}  // namespace grader::testing
