// This file tests which Python runs a program, and which installed libraries Python and other toolchains may
// use.
#include "grade_fixture.hpp"

namespace grader::testing {

class Libraries : public GradeTest {
protected:
    Libraries() {
        environment["PATH"] = files.path("bin").string() + ":/usr/bin:/bin";
        files.write("in/ann/a.py", "import mylib\n" + python_sum);
    }

    /// Makes a virtual environment, and returns the path of its site-packages.
    std::string make_virtual_environment(const std::string& folder) const {
        return std::string(trim(shell("/usr/bin/python3 -m venv --without-pip " + folder + "; echo " +
                                      folder + "/lib/python3*/site-packages")
                                    .out)) +
               "/";
    }

    std::string judged(const Words& flags = {}) const {
        return verdict_of_path("add", "in/ann", flags).substr(0, 2);
    }

    std::string graded() const {
        grade("add", {"--layout", "plain"});
        return text_of(results().at_pointer("/students/0/problems/0/verdict"));
    }
};

TEST_F(Libraries, OfAVirtualEnvironmentAreUsedAndFollowed) {
    const std::string site = make_virtual_environment("env");
    environment["PATH"].insert(0, files.path("env/bin:"));
    EXPECT_EQ(graded(), "RTE");
    files.write(site + "mylib/__init__.py", "");
    EXPECT_EQ(judged(), "AC");
    EXPECT_EQ(judged({"--sandbox", "landlock"}), "AC");
    EXPECT_EQ(graded(), "AC");
    fs::remove_all(files.path(site + "mylib"));
    EXPECT_EQ(judged(), "RT");
    EXPECT_EQ(graded(), "RTE");
}

TEST_F(Libraries, AnEditableInstallShowsItsModulesAndNothingElse) {
    files.write(make_virtual_environment("env") + "course.pth", files.path("course").string() + "\n");
    environment["PATH"].insert(0, files.path("env/bin:"));
    files.write("course/mylib/__init__.py", "from . import core\n");
    files.write("course/mylib/core.py", "raise ValueError\n");
    files.write("course/marks.csv", "");
    EXPECT_EQ(judged(), "RT");
    files.write("course/mylib/core.py",
                "import os\nassert not os.path.exists(os.path.dirname(__file__) + '/../marks.csv')\n");
    EXPECT_EQ(judged(), "AC");
}

TEST_F(Libraries, OfTheUserAreUsed) {
    EXPECT_EQ(judged(), "RT");
    shell(R"(site=$(python3 -m site --user-site); mkdir -p "$site"; touch "$site/mylib.py")");
    EXPECT_EQ(judged(), "AC");
}

TEST_F(Libraries, AShimIsToldTheVersionThatTheFolderNamesUnlessThatIsAPath) {
    files.write(make_virtual_environment("versions/course") + "mylib.py", "");
    files.write("bin/python3",
                "#!/bin/sh\ntest -z \"$PYENV_VERSION\" && exec /usr/bin/python3 \"$@\"\nexec " +
                    files.path("versions").string() + "/$PYENV_VERSION/bin/python3 \"$@\"\n",
                0755);
    environment["PYENV_VERSION"] = "";
    files.write(".python-version", "course\n");
    EXPECT_EQ(judged(), "AC");
    files.write(".python-version", "course/../course\n");
    EXPECT_EQ(judged(), "RT");
}

TEST_F(Libraries, InstallingPyPyEndsARememberedTimeLimitExceeded) {
    files.write("home/.config/grader/languages/pypy3.yaml", "tool: later-pypy3\n");
    files.write("in/ann/a.py", "import sys\nwhile sys.implementation.name != 'pypy': pass\n" + python_sum);
    const auto verdict = [&] {
        grade("sum", {"--layout", "plain", "--time-limit", "0.4"});
        return text_of(results().at_pointer("/students/0/problems/0/verdict"));
    };
    EXPECT_EQ(verdict(), "TLE");
    files.write("bin/later-pypy3", "#!/bin/sh\nexec /usr/bin/pypy3 \"$@\"\n", 0755);
    EXPECT_EQ(verdict(), "AC");
}

TEST_F(Libraries, AJarThatIsHandedInIsOnTheClassPath) {
    files.write(
        "Adder.java",
        "package lib;\npublic class Adder { public static long add(long a, long b) { return a + b; } }");
    fs::remove(files.path("in/ann/a.py"));
    ASSERT_THAT(shell("javac -d classes Adder.java"), ExitsWith(0));
    files.zip("adder.jar", {{"lib/Adder.class", files.read("classes/lib/Adder.class")}});
    files.write("in/ann/lib/adder.jar", files.read("adder.jar"));
    files.write("in/ann/src/A.java",
                "class A { public static void main(String[] x) { var in = new java.util.Scanner(System.in);\n"
                "System.out.println(lib.Adder.add(in.nextLong(), in.nextLong())); } }");
    EXPECT_EQ(graded(), "AC");
}

TEST_F(Libraries, AHeaderThatIsInstalledEndsARememberedCompileError) {
    const std::string headers = files.path("headers");
    files.write("home/.config/grader/languages/c.yaml",
                "flags: ['-I" + headers + "']\nlibraries: ['" + headers + "']\n");
    fs::remove(files.path("in/ann/a.py"));
    files.write("in/ann/a.c", c_sum("", "", "#include <my/lib.h>"));
    EXPECT_EQ(graded(), "CE");
    files.write("headers/my/lib.h", "");
    EXPECT_EQ(graded(), "AC");
}

}  // namespace grader::testing
