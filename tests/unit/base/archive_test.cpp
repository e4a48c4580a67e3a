#include "base/archive.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

Files files_in_zip(const std::vector<ZipEntry>& entries, const ArchiveLimits& limits = {1000, 10}) {
    const TestFolder files;
    Files found;
    read_archive(files.zip("a.zip", entries), limits, [&](File file) { found.push_back(std::move(file)); });
    return unpack(pack(found));
}

std::string refusal_of_zip(const std::vector<ZipEntry>& entries) {
    return refusal_of([&] { files_in_zip(entries); });
}

}  // namespace

TEST(Archive, DropsLitterAndWrappingFolders) {
    EXPECT_EQ(
        files_in_zip({{"top/in/a", "1"}, {"top/b", "2"}, {"__MACOSX/top/._b", "x"}, {"top/.DS_Store", "x"}}),
        (Files{{"b", false, "2"}, {"in/a", false, "1"}}));
    EXPECT_EQ(files_in_zip({{"ab", "1"}, {"ac\\d", "2"}}), (Files{{"ab", false, "1"}, {"ac/d", false, "2"}}));
}

TEST(Archive, MakesCopiesOfLinksWithin) {
    EXPECT_EQ(files_in_zip({{"g1/a", "1"}, {"g2/b", "../g1/a", true}, {"g3", "g2", true}}),
              (Files{{"g1/a", false, "1"}, {"g2/b", false, "1"}, {"g3/b", false, "1"}}));
}

TEST(Archive, RefusesWhatLeavesItOrIsTooMuch) {
    EXPECT_THAT(refusal_of_zip({{"../a", "1"}}), HasSubstr("path that leaves the archive: \"../a\""));
    EXPECT_THAT(refusal_of_zip({{"/a", "1"}}), HasSubstr("leaves the archive"));
    EXPECT_THAT(refusal_of_zip({{"a", "../1.ans", true}}), HasSubstr("link that leaves the archive"));
    EXPECT_THAT(refusal_of_zip({{"a", "/etc/hostname", true}}), HasSubstr("link that leaves the archive"));
    EXPECT_THAT(refusal_of_zip({{"a", "b", true}, {"b", "a", true}}), HasSubstr("links that loop"));
    EXPECT_THAT(refusal_of_zip({{"a", "1"}, {"a/b", "2"}}), HasSubstr("twice"));
    EXPECT_THAT(refusal_of_zip({{"a", std::string(1001, 'x')}}),
                HasSubstr("unpacks to more than 1000 bytes"));
    EXPECT_THAT(refusal_of_zip({{"a", std::string(600, 'x')}, {"b", "a", true}}),
                HasSubstr("unpacks to more than"));
    std::vector<ZipEntry> many;
    while (many.size() < 11) many.push_back({std::to_string(many.size()), ""});
    EXPECT_THAT(refusal_of_zip(many), HasSubstr("more than 10 files"));
}

TEST(Archive, NamesADamagedFile) {
    const TestFolder files;
    EXPECT_THAT(refusal_of([&] { read_archive(files.write("a.zip", "no zip"), {1, 1}, [](const File&) {}); }),
                HasSubstr("a.zip: cannot be read as a zip"));
}

}  // namespace grader::testing
