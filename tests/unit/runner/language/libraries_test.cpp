#include "runner/language/libraries.hpp"

#include "runner/language/file_tree.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

TEST(LibraryStamp, FollowsFilesButNotCompiledPython) {
    const TestFolder files;
    const auto stamp = [&] { return runner::stamp_of_libraries({files.path("site"), files.path("absent")}); };
    files.write("site/lib/deep/core.py", "1");
    const Digest first = stamp();
    files.write("site/lib/__pycache__/core.pyc", "");
    EXPECT_EQ(stamp(), first);
    files.write("site/lib/deep/core.py", "22");
    const Digest edited = stamp();
    EXPECT_NE(edited, first);
    files.write("absent/new.py", "");
    EXPECT_NE(stamp(), edited);
}

TEST(LibraryStamp, NoticesAnInstallationInAFolderTooLargeToList) {
    const TestFolder files;
    for (int number = 0; number < 1100; ++number) files.write("lib/" + std::to_string(number), "");
    fs::last_write_time(files.path("lib"), fs::file_time_type::clock::now() - std::chrono::hours(1));
    const Digest before = runner::stamp_of_libraries({files.path("lib")});
    files.write("lib/libnew.a", "");
    EXPECT_NE(runner::stamp_of_libraries({files.path("lib")}), before);
}

TEST(FileTree, RefusesANameThatAFileOrAFolderHas) {
    runner::FileTree tree({{"a/b", false, ""}, {"a.txt", false, ""}});
    for (const char* name : {"a", "a/b", "a/b/c"}) EXPECT_FALSE(tree.add({name, false, ""})) << name;
    for (const char* name : {"b", "a/c", "a/bc/d"}) EXPECT_TRUE(tree.add({name, false, ""})) << name;
}

}  // namespace grader::testing
