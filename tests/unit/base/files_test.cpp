#include "base/parallel.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

TEST(TemporaryFolder, RemovesThoseThatWereAbandonedAndNoOthers) {
    const TestFolder files;
    files.write("grader-tmp-0123456789abcdef/left/over", "");
    files.write("grader-tmp-mine/file", "");
    const TemporaryFolder in_use(files.path());
    const fs::path gone = TemporaryFolder(files.path()).path();
    EXPECT_THAT(entries_of(files.path()),
                ::testing::UnorderedElementsAre(in_use.path(), files.path("grader-tmp-mine")));
    EXPECT_FALSE(fs::exists(gone));
}

TEST(FilesBeneath, NamesLinksThatLoopOrLeadNowhere) {
    const TestFolder files;
    files.write("a/file", "");
    fs::create_symlink("..", files.path("a/up"));
    EXPECT_THAT(refusal_of([&] { files_beneath(files.path()); }),
                HasSubstr("a/up: is a link to a folder that holds it"));
    fs::remove(files.path("a/up"));
    fs::create_symlink("missing", files.path("a/link"));
    EXPECT_THAT(refusal_of([&] { files_beneath(files.path()); }),
                HasSubstr("a/link: is a link that leads nowhere"));
}

TEST(ParallelFor, ThrowsTheFailureOfTheLowestIndex) {
    for (int round = 0; round < 20; ++round) {
        const auto work = [](std::size_t index) {
            if (index >= 5) throw InputError("", std::to_string(index));
        };
        EXPECT_EQ(refusal_of([&] { parallel_for(100, 4, work); }), "5\n");
    }
}

}  // namespace grader::testing
