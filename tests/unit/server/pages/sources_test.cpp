#include "server/pages/sources.hpp"

#include "base/display.hpp"
#include "base/text.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

/// Returns more than 512 KiB of text, nearly all in three-byte characters.
std::string long_source(const std::string& first_line) {
    std::string line;
    for (int count = 0; count < 100; ++count) line += "€";
    std::string text = first_line + "\n";
    while (text.size() < 600 * KiB) text += line + "\n";
    return text;
}

}  // namespace

TEST(ShownSources, AreDecodedBeforeTheyAreCut) {
    // At least one of the two files is cut inside a character.
    const Files before = {{"a.py", false, long_source("größe")}};
    const Files after = {{"a.py", false, long_source("größer")}};
    for (const Files& files : {before, after}) {
        const std::string markup = server::pages::sources_markup({}, 1, files);
        EXPECT_TRUE(contains(markup, "<span>größe"));
        EXPECT_TRUE(contains(markup, "The rest is too long to show"));
        EXPECT_FALSE(contains(markup, "\\x"));
        EXPECT_LT(markup.size(), 600 * KiB);
    }
    EXPECT_THAT(server::pages::changes_markup(before, after),
                AllOf(HasSubstr("<del>- größe</del><ins>+ größer</ins>"), HasSubstr("too long to compare")));
}

TEST(ShownSources, AChangeBeyondTheCutIsNotCalledAChangeOfEncoding) {
    const std::string start(600 * KiB, 'x');
    EXPECT_THAT(server::pages::changes_markup({{"a.py", false, start + "1"}}, {{"a.py", false, start + "2"}}),
                AllOf(HasSubstr("too long to compare"), Not(HasSubstr("encoding"))));
}

TEST(ShownSources, KeepEmptyLinesAndEscapeMarkup) {
    const Files files = {{"<a>.py", false, "x < 1\n\n  \n{{y}}\n"}};
    EXPECT_THAT(
        server::pages::sources_markup({}, 1, files),
        AllOf(
            HasSubstr("<bdi>&lt;a&gt;.py</bdi>"),
            HasSubstr("<span>x &lt; 1\n</span><span>\n</span><span>  \n</span><span>{{y}}\n</span></pre>")));
    EXPECT_THAT(server::pages::changes_markup({{"a.py", false, ""}}, files),
                HasSubstr("<ins>+ x &lt; 1</ins><ins>+ </ins>"));
    EXPECT_EQ(server::pages::changes_markup(files, files), "");
}

TEST(ShownSources, ManyFilesShareOnePagesRoom) {
    Files files;
    for (int number = 0; number < 200; ++number)
        files.push_back({std::to_string(number), false, std::string(2000, '\n')});
    EXPECT_LT(server::pages::sources_markup({}, 1, files).size(), 512 * KiB);
}

TEST(ShownSources, TheLastLinesOfAMessageStartAtACharacter) {
    const std::string line = replace_all(long_source(""), "\n", "");
    EXPECT_TRUE(last_lines(line, 1).starts_with("€"));
}

}  // namespace grader::testing
