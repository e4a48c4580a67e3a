// This file tests the archive, and the other ways to run grader on a machine that cannot build it.
#include <set>

#include "base/checked_value.hpp"
#include "e2e/contest/fixture/site_fixture.hpp"
#include "installed_fixture.hpp"

namespace grader::testing {

/// The archive is unpacked into a folder with an awkward name, and started through a link.
class Archive : public SiteTest {
protected:
    void SetUp() override {
        ASSERT_THAT(start_program({make_archive, build_folder, files.path()}).wait(), ExitsWith(0));
        fs::create_directory(unpacked);
        ASSERT_THAT(shell("tar -xf grader-*.tar --strip-components 1 -C my*; ln -s my*/bin/grader link"),
                    ExitsWith(0));
        program = {files.path("link")};
    }

    const fs::path unpacked = files.path("my tools: 1");
};

TEST_F(Archive, ServesASiteAndGradesAClassInAContainerWithItsOwnLibraries) {
    program.insert(program.begin(), built_program("like-a-container"));
    serve();
    Visitor student = as("s1");
    hand_in(student, {{"addup.py", unsigned_addup}});
    EXPECT_THAT(grade_on(student), StartsWith("32 of "));

    std::set<fs::path> folders_of_libraries;
    for (const std::string& line :
         split(read_file("/proc/" + std::to_string(checked_value(server).pid()) + "/maps"), '\n')) {
        if (contains(line, ".so"))
            folders_of_libraries.insert(fs::path(line.substr(line.find('/'))).parent_path());
    }
    EXPECT_THAT(folders_of_libraries, ElementsAre(unpacked / "libexec/grader"));

    ASSERT_THAT(grader({"new", "examples", "examples"}), ExitsWith(0));
    EXPECT_THAT(grader({"new", "examples", "examples"}).err, HasSubstr("is there already"));
    files.write("in/ann/sum.py", right_sum);
    files.write("in/bob/sum.py", "print(open('" + files.path("examples/sum/1.ans").string() + "').read())\n");
    const Finished graded = grader({"grade", "examples/sum", "in", "--output", "grades", "--json"});
    ASSERT_THAT(graded, ExitsWith(0));
    EXPECT_EQ(graded.json().at_pointer("/students/0/total").to_number<double>(), 100);
    EXPECT_EQ(graded.json().at_pointer("/students/1/total").to_number<double>(), 0);
    EXPECT_THAT(grader({"judge", "sum", "in/bob"}).out,
                AllOf(HasSubstr("landlock"), HasSubstr("FileNotFoundError")));
}

TEST_F(Archive, ExportsItsOwnPortableCopyForGradescope) {
    ASSERT_THAT(grader({"export", "sum", "--format", "gradescope", "--output", "a.zip"}), ExitsWith(0));
    EXPECT_THAT(shell("python3 -m zipfile -e a.zip zip; for file in zip/program/*; do cmp $file "
                      "my*/libexec/grader/${file##*/}; done;"
                      "chmod +x zip/program/*; zip/program/start judge sum submissions/sum.c"),
                ExitsWith(0));
    if (fs::exists("/etc/debian_version")) {
        EXPECT_THAT(read_file(unpacked / "share/doc/grader/notices/versions"),
                    AllOf(HasSubstr("glibc 2."), HasSubstr("openssl 3.")));
    }
}

using RunScript = GraderTest;

TEST_F(RunScript, NamesTheArchiveOnAnOldSystemAndInstallsNothing) {
    if (!fs::exists("/etc/debian_version"))
        GTEST_SKIP() << "./run installs packages only with Debian's tools";
    files.write("bin/getconf", "#!/bin/sh\necho glibc 2.35\n", 0755);
    files.write("bin/dpkg-query", "#!/bin/sh\n", 0755);
    for (const char* name : {"bin/apt-get", "bin/sudo"})
        files.write(name, "#!/bin/sh\ntouch installed; exit 1\n", 0755);
    environment["PATH"].insert(0, files.path("bin:"));
    const Finished finished = start_program({GRADER_SOURCE_DIR "/run", "package"}).wait();
    EXPECT_THAT(finished, ExitsWith(3));
    EXPECT_THAT(finished.err, AllOf(HasSubstr("too old"), HasSubstr("grader-VERSION-ARCH.tar")));
    EXPECT_FALSE(fs::exists(files.path("installed")));
}

}  // namespace grader::testing
