// These tests check that a folder submission finds its files as it does in its author's terminal.
#include <map>

#include "grader_fixture.hpp"

namespace grader::testing {

class WorkingFolder : public GraderTest {
protected:
    using Folder = std::map<std::string, std::string>;

    WorkingFolder() {
        files.write("five/1.in", "\n");
        files.write("five/1.ans", "5\n");
    }

    /// Expects every folder to be accepted, by `judge` at both isolation levels and by `grade`.
    void expect_accepted(const std::map<std::string, Folder>& folders) const {
        Words judging = {"judge", "five", "--time-limit", "20"};
        for (const auto& [name, folder] : folders) {
            for (const auto& [path, content] : folder) files.write("in/" + name + "/" + path, content);
            judging.push_back("in/" + name);
        }
        EXPECT_THAT(grader(judging), ExitsWith(0));
        judging.insert(judging.end(), {"--sandbox", "landlock"});
        const Finished under_landlock = grader(judging);
        if (!is_refused_by_kernel(under_landlock.err)) {
            EXPECT_THAT(under_landlock, ExitsWith(0));
        }
        const json::value graded = grader({"grade", "five", "in", "--layout", "plain", "--output", "out",
                                           "--json", "--time-limit", "20"})
                                       .json();
        EXPECT_EQ(graded.at("students").as_array().size(), folders.size());
        for (const json::value& student : graded.at("students").as_array())
            EXPECT_EQ(text_of(student.at_pointer("/problems/0/verdict")), "AC") << student.at("id");
    }

    static std::string prints(const std::string& path) { return "print(open(" + path + ").read())\n"; }

    static std::string c_prints(const std::string& path) {
        return "#include <stdio.h>\nint main() { putchar(fgetc(fopen(\"" + path + "\", \"r\"))); }\n";
    }
};

TEST_F(WorkingFolder, APathMayLeadUpToAnotherFolderOfTheSubmission) {
    expect_accepted({
        {"plain", {{"src/main.py", prints("'../data/x'")}, {"data/x", "5"}}},
        {"joined",
         {{"src/main.py", "import os\n" + prints("os.path.join('..', 'data', 'x')")}, {"data/x", "5"}}},
        {"computed", {{"src/main.py", prints("'../' + 'x.txt'")}, {"x.txt", "5"}}},
        {"deep", {{"src/app/main.py", prints("'../../data/x'")}, {"data/x", "5"}}},
        {"between", {{"src/app/main.py", prints("'./../data/x'")}, {"data/x", "5"}}},
        {"written",
         {{"src/main.py", "open('../out/x', 'w').write('5')\n" + prints("'../out/x'")},
          {"out/.gitkeep", ""},
          {"notes.txt", ""}}},
        {"built", {{"main.c", c_prints("../data/x")}, {"data/x", "5"}}},
        {"made", {{"src/main.c", c_prints("../data/x")}, {"src/Makefile", ""}, {"data/x", "5"}}},
        {"sourced", {{"bin/main.sh", "source ../lib/five.sh\n"}, {"lib/five.sh", "echo 5\n"}}},
        {"java",
         {{"src/Main.java",
           "class Main { public static void main(String[] x) throws Exception {\n"
           "System.out.println((char) new java.io.FileReader(\"../data/x\").read()); } }"},
          {"data/x", "5"}}},
    });
}

TEST_F(WorkingFolder, OfTwoFilesWithOneNameTheProgramGetsTheOneThatItsAuthorGot) {
    const auto adds = [](const std::string& first, const std::string& second) {
        return "import os\nprint(int(open(" + first + ").read()) + int(open(" + second + ").read()))\n";
    };
    expect_accepted({
        {"inside", {{"src/main.py", adds("'../n.txt'", "'n.txt'")}, {"src/n.txt", "4"}, {"n.txt", "1"}}},
        {"anchored",
         {{"src/main.py", adds("os.path.dirname(__file__) + '/../n.txt'",
                               "os.path.join(os.path.dirname(__file__), '..', 'src', 'n.txt')")},
          {"src/n.txt", "4"},
          {"n.txt", "1"}}},
    });
}

TEST_F(WorkingFolder, WhatIsWrittenByOnePathIsReadByAnother) {
    const auto writes_then_reads = [](const std::string& written, const std::string& beside_the_script) {
        return "import os\nwith open('" + written + "', 'w') as file: file.write('5')\n" +
               prints("os.path.join(os.path.dirname(__file__), " + beside_the_script + ")");
    };
    expect_accepted({
        {"inside",
         {{"src/main.py", writes_then_reads("n.txt", "'n.txt'")}, {"src/n.txt", "0"}, {"x.txt", ""}}},
        {"new", {{"src/main.py", writes_then_reads("n.txt", "'n.txt'")}, {"x.txt", ""}}},
        {"top", {{"src/main.py", writes_then_reads("src/n.txt", "'n.txt'")}, {"x.txt", ""}}},
        {"up", {{"src/main.py", writes_then_reads("../data/n", "'..', 'data', 'n'")}, {"data/n", "0"}}},
        {"down", {{"src/main.py", writes_then_reads("data/n", "'..', 'data', 'n'")}, {"data/n", "0"}}},
        {"package",
         {{"src/main.py", "from . import util\n" + writes_then_reads("n.txt", "'n.txt'")},
          {"src/util.py", ""},
          {"x.txt", ""}}},
        {"node",
         {{"src/main.js",
           "const fs = require('fs');\nfs.writeFileSync('n.txt', '5');\n"
           "console.log(fs.readFileSync(__dirname + '/n.txt', 'utf8'));\n"},
          {"x.txt", ""}}},
    });
}

TEST_F(WorkingFolder, TheProblemsNamedFilesLieWhereTheProgramStarts) {
    files.write("named/problem.xml", R"(<problem><judging input-file="input.txt" output-file="output.txt">
        <testset name="tests"><time-limit>20000</time-limit><memory-limit>268435456</memory-limit>
        <test-count>1</test-count><input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test method="manual"/></tests>
        </testset></judging></problem>)");
    files.write("named/tests/01", "2\n");
    files.write("named/tests/01.a", "5\n");
    files.write("hw/data/x", "3");
    files.write("hw/src/main.py",
                "print(int(open('input.txt').read()) + int(open('../data/x').read()), "
                "file=open('output.txt', 'w'))\n");
    EXPECT_EQ(verdict_of_path("named", "hw"), "AC");
}

TEST_F(WorkingFolder, AZipKeepsAHiddenFileAboveItsSourcesWhoeverMadeIt) {
    for (const std::string slash : {"/", "\\"}) {
        files.zip("hw.zip", {{"hw" + slash + "src" + slash + "main.py", prints("'../.env'")},
                             {"hw" + slash + ".env", "5"}});
        EXPECT_EQ(verdict_of_path("five", "hw.zip"), "AC") << slash;
    }
}

TEST_F(WorkingFolder, ExecGivesAProgramItsHiddenFilesToo) {
    files.write("hw/main.py", prints("'.env'"));
    files.write("hw/.env", "5");
    EXPECT_EQ(grader({"exec", "hw"}).out, "5\n");
}

}  // namespace grader::testing
