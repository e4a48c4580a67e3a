#include "base/unicode.hpp"

#include <algorithm>

#include "support/test_folder.hpp"

namespace grader::testing {

TEST(Unicode, ComposesAndFolds) {
    EXPECT_EQ(composed("Jose\u0301"), "José");
    EXPECT_EQ(composed("a\xFF"), "a\\xFF");
    EXPECT_EQ(folded("Groß ＡÉ"), "gross aé");
    EXPECT_THAT(plain_words("O’Neil-Łęcka, ZOË_2 김민수 が"),
                ElementsAre("oneil", "lecka", "zoe", "2", "김민수", "が"));
    EXPECT_THAT(plain_words("Søren Æbelø, Đặng Yılmaz; Алёна"),
                ElementsAre("soren", "aebelo", "dang", "yilmaz", "алена"));
}

TEST(Unicode, SplitsAsciiLikeOtherText) {
    EXPECT_THAT(plain_words("-O'Neil, AL_2."), ElementsAre("oneil", "al", "2"));
}

TEST(Unicode, SortsAsPeopleDo) {
    std::vector<std::string> names{"Zoe", "s10", "Émile", "s2", "adam", "Eve", ""};
    std::ranges::sort(names, {}, sort_key);
    EXPECT_THAT(names, ElementsAre("", "adam", "Émile", "Eve", "s2", "s10", "Zoe"));
}

TEST(FileNames, AreReadInTheCodePagesOfWindowsZips) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"Jos\202/sum.py", "José/sum.py"},                  // CP437
        {"M\201ller.py", "Müller.py"},                      // CP437
        {"Jo\306o Concei\207\306o.c", "João Conceição.c"},  // CP850
        {"\210\242\240\255\256\242.py", "Иванов.py"},       // CP866
        {"Zoë/M\201ller.py", "Zoë/Müller.py"}};
    for (const auto& [raw, name] : cases) EXPECT_THAT(decode_file_names({raw}), ElementsAre(name));
}

TEST(FileNames, ShareOneEncoding) {
    // The first name is too short to be recognised as CP932 by itself. The third has the byte of a backslash.
    const std::vector<std::string> names =
        decode_file_names({"\216R\223c\221\276\230Y.c", "\215\262\223\241\211\324\216q.c",
                           "\227\351\226\330\210\352\230Y/\225\134.c", "José.py"});
    EXPECT_THAT(names, ElementsAre("山田太郎.c", "佐藤花子.c", "鈴木一郎/表.c", "José.py"));
}

TEST(FileNames, MayBeInCapitals) {
    EXPECT_THAT(decode_file_names({"M\x9ALLER.py"}), ElementsAre("MÜLLER.py"));
}

TEST(FileNames, StayDistinct) {
    EXPECT_THAT(decode_file_names({"Jos\x82.py", "Jose\u0301.py", "José.py", "Jos\x82.py"}),
                ElementsAre("José~2.py", "José~3.py", "José.py", "José~2.py"));
}

}  // namespace grader::testing
