#include "base/unicode.hpp"

#include <algorithm>

#include "support/workbench.hpp"

namespace grader::testing {

TEST(Unicode, ComposesAndFolds) {
    EXPECT_EQ(composed("Jose\u0301"), "José");
    EXPECT_EQ(composed("a\xFF"), "a\\xFF");
    EXPECT_EQ(folded("Groß ＡÉ"), "gross aé");
    EXPECT_THAT(plain_words("O’Neil-Łęcka, ZOË_2 김민수 が"),
                ElementsAre("oneil", "lecka", "zoe", "2", "김민수", "が"));
}

TEST(Unicode, SplitsAsciiLikeOtherText) {
    EXPECT_THAT(plain_words("-O'Neil, AL_2."), ElementsAre("oneil", "al", "2"));
}

TEST(Unicode, SortsAsPeopleDo) {
    std::vector<std::string> names{"Zoe", "s10", "Émile", "s2", "adam", "Eve", ""};
    std::ranges::sort(names, {}, sort_key);
    EXPECT_THAT(names, ElementsAre("", "adam", "Émile", "Eve", "s2", "s10", "Zoe"));
}

TEST(FileNames, OneLegacyNameIsEnough) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"Jos\202/sum.py", "José/sum.py"},                          // CP437
        {"M\201ller.py", "Müller.py"},                              // CP437
        {"Jo\306o Concei\207\306o.c", "João Conceição.c"},          // CP850
        {"M\374ller.py", "Müller.py"},                              // CP1252
        {"Jos\351.py", "José.py"},                                  // CP1252
        {"\210\242\240\255\256\242.py", "Иванов.py"},               // CP866
        {"\325\305\316\260.py", "张伟.py"},                         // GBK
        {"\216R\223c\221\276\230Y.cpp", "山田太郎.cpp"},            // CP932
        {"\216R\223c \224\134\216q/\225\134.c", "山田 能子/表.c"},  // CP932
        {"\261\350\271\316\274\366.py", "김민수.py"},               // CP949
        {"\263\134\247\323\251\372/\245\134.py", "許志明/功.py"},   // BIG5
    };
    for (const auto& [raw, name] : cases) EXPECT_THAT(decode_file_names({raw}), ElementsAre(name));
}

TEST(FileNames, ShareOneEncoding) {
    EXPECT_THAT(decode_file_names({"\261\350\271\316\274\366.py", "\325\305\316\260.py",
                                   "\315\365\267\274.py", "José.py", "a.py"}),
                ElementsAre("辫刮荐.py", "张伟.py", "王芳.py", "José.py", "a.py"));
    EXPECT_THAT(decode_file_names({"Zoë/M\x81ller.py"}), ElementsAre("Zoë/Müller.py"));
}

TEST(FileNames, MayBeInCapitals) {
    EXPECT_THAT(decode_file_names({"M\x9ALLER.py"}), ElementsAre("MÜLLER.py"));
}

TEST(FileNames, KeepTheirEndingAfterHalfACharacter) {
    const std::vector<std::string> names =
        decode_file_names({"\216R\223c\221\276\230Y.cpp", "\x8ER\x93.cpp"});
    EXPECT_THAT(names[1], AllOf(StartsWith("山"), ::testing::EndsWith(".cpp")));
}

TEST(FileNames, StayDistinct) {
    EXPECT_THAT(decode_file_names({"Jos\x82.py", "Jose\u0301.py", "José.py", "Jos\x82.py"}),
                ElementsAre("José~2.py", "José~3.py", "José.py", "José~2.py"));
}

}  // namespace grader::testing
