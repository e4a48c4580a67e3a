// These tests compile sources in the forms in which students hand them in.
#include "grader_fixture.hpp"

namespace grader::testing {
namespace {

const std::string java_main =
    "public static void main(String[] args) { java.util.Scanner in = new java.util.Scanner(System.in); "
    "System.out.println(in.nextLong() + in.nextLong()); }";
const std::string python_sum = "print(sum(map(int, input().split())))\n";

}  // namespace

class Compiling : public GraderTest {};

TEST_F(Compiling, ShowsTheFirstErrorsAndNotTheWarningsBefore) {
    std::string source = "#warning only a warning\nint main() {\n";
    for (int line = 0; line < 100; ++line) source += "missing" + std::to_string(line) + "();\n";
    EXPECT_THAT(verdict_of("a.cpp", source + "}\n"),
                AllOf(StartsWith("CE"), HasSubstr("a.cpp:3:1: error"), HasSubstr("missing0"),
                      Not(HasSubstr("missing99")), Not(HasSubstr("only a warning"))));
    EXPECT_THAT(verdict_of("a.py", "x = 1\nprint(x\n"),
                AllOf(StartsWith("CE"), HasSubstr("line 2"), HasSubstr("SyntaxError")));
}

TEST_F(Compiling, ShowsTheLinkersErrors) {
    EXPECT_THAT(verdict_of("a.cpp", "void show();\nint main() { show(); }\n"),
                HasSubstr("undefined reference to `show()'"));
}

TEST_F(Compiling, AFolderWithWhatToolsLeaveInIt) {
    files.write("hw/stack.cpp", "#include <cmath>\n#include <stack>\n" + c_sum(""));
    files.write("hw/stack", "\177ELF", 0755);
    files.write("hw/math.h", "#error not the library's\n");
    files.write("hw/main/notes.txt", "");
    files.write("hw/cmake-build-debug/CMakeCache.txt", "");
    files.write("hw/cmake-build-debug/CompilerId.c", "");
    files.write("hw/venv/pyvenv.cfg", "");
    fs::create_symlink("/usr/bin/python3", files.path("hw/venv/python"));
    EXPECT_EQ(verdict_of_path("sum", "hw"), "AC");
}

TEST_F(Compiling, JavaUnderAnyClassPackageOrFileName) {
    EXPECT_EQ(verdict_of("Adder.java", "public class Adder { " + java_main + " }"), "AC");
    EXPECT_EQ(verdict_of("Main.java", "package course.week1;\npublic class Main { " + java_main + " }"),
              "AC");
    EXPECT_EQ(verdict_of("my homework-1.java", "class Other {}\npublic class Solution { " + java_main + " }"),
              "AC");
}

TEST_F(Compiling, JavaWithNoMainOrTwo) {
    EXPECT_THAT(verdict_of("A.java", "public class A { void run() {} }"),
                AllOf(StartsWith("CE there is no class"), HasSubstr("main")));
    const std::string two =
        "class A { public static void main(String[] args) {} }\nclass B { " + java_main + " }";
    EXPECT_THAT(verdict_of("A.java", two), AllOf(StartsWith("CE there is more than one class"),
                                                 HasSubstr("A, B"), HasSubstr("--entry-point")));
    EXPECT_EQ(verdict_of("A.java", two, {"--entry-point", "B"}), "AC");
}

TEST_F(Compiling, FilesWithAnyName) {
    for (const char* name : {"my sol (1).py", "-c.py", "{entry}$(x).PY"})
        EXPECT_EQ(verdict_of(name, python_sum), "AC") << name;
    for (const char* name : {"test for2.cx.c", "-o.c", "@a.c", "l\xF6sung.c", "\u4F5C\u696D.CPP"})
        EXPECT_EQ(verdict_of(name, c_sum("")), "AC") << name;
    EXPECT_EQ(verdict_of("answer.txt", c_sum(""), {"--language", "c"}), "AC");
}

TEST_F(Compiling, SourcesInLegacyEncodingsAndFromNotepad) {
    for (const std::string comment : {"\xC7\xF3\xBA\xCD", "caf\xE9"}) {
        EXPECT_EQ(verdict_of("a.c", "// " + comment + "\n" + c_sum("")), "AC");
        EXPECT_EQ(verdict_of("a.py", "# " + comment + "\n" + python_sum), "AC");
        EXPECT_EQ(verdict_of("A.java", "// " + comment + "\nclass A { " + java_main + " }"), "AC");
    }
    EXPECT_EQ(verdict_of("a.py", "# coding: gbk\n# \xC7\xF3\xBA\xCD\n" + python_sum), "AC");
    EXPECT_EQ(verdict_of("a.c", as_utf16(c_sum(""))), "AC");
    EXPECT_EQ(verdict_of("A.java",
                         "\xEF\xBB\xBF"
                         "class A { " +
                             java_main + " }\r\n"),
              "AC");
}

TEST_F(Compiling, AMessageThatIsNotUtf8StillRenders) {
    EXPECT_THAT(verdict_of("a.c", "#error \xC7\xF3\xBA\xFF\n"), AllOf(StartsWith("CE"), HasSubstr("\\xFF")));
    EXPECT_THAT(grader({"judge", "sum", "a.c"}).out, AllOf(HasSubstr("#error"), Not(HasSubstr("\xFF"))));
}

TEST_F(Compiling, PastedCodeGetsAHintWithTheCauseAndThePlace) {
    EXPECT_THAT(verdict_of("a.cpp", "#include <cstdio>\nint main() { puts(\u201Chi\u201D); }\n"),
                AllOf(StartsWith("CE"), HasSubstr("hint: a.cpp, line 2, column 19 has a typographic quote")));
    EXPECT_THAT(verdict_of("a.py", "if True:\n\u00A0\u00A0print(1)\n"),
                HasSubstr("hint: a.py, line 2, column 1 has a non-breaking space"));
    EXPECT_THAT(verdict_of("A.java", "class A {\n\u00A0int x;\n}\n"),
                HasSubstr("hint: A.java, line 2, column 1 has a non-breaking space"));
    for (const auto& [name, source] :
         {std::pair{"a.cpp", "#include <cstdio> int main() { puts(\"3\"); }"},
          {"a.py", "a, b = map(int, input().split()) print(a + b)\n"},
          {"A.java", "// homework class A { public static void main(String[] args) {} }"}}) {
        EXPECT_THAT(verdict_of(name, source),
                    AllOf(StartsWith("CE"), HasSubstr("is on line 1, so its lines were probably joined")))
            << name;
    }
}

TEST_F(Compiling, AGlobalThatClashesWithTheLibraryGetsAHint) {
    for (const std::string name : {"min", "data", "y1"}) {
        const std::string source =
            "#include <algorithm>\n#include <cmath>\n#include <vector>\nusing namespace std;\nint " + name +
            ";\nint main() { return " + name + "; }\n";
        EXPECT_THAT(verdict_of("a.cpp", source),
                    AllOf(StartsWith("CE"), HasSubstr("your global \"" + name + "\" clashes")));
    }
}

TEST_F(Compiling, ASourceThatExhaustsTheCompilerIsACompileError) {
    files.write("sum/problem.yaml", "limits:\n  compilation_time: 1\n");
    std::string doubling = "#define M0\n";
    for (int level = 1; level <= 40; ++level) {
        const std::string below = " M" + std::to_string(level - 1);
        doubling += "#define M" + std::to_string(level) + below + below + "\n";
    }
    EXPECT_EQ(verdict_of("a.c", doubling + "M40\n"), "CE the compiler used more than the time limit of 1 s");
    files.write("sum/problem.yaml", "limits:\n  compilation_memory: 128\n");
    EXPECT_THAT(verdict_of("a.c", "#include \"/dev/zero\"\n"),
                StartsWith("CE the compiler used more than the memory limit of 128 MiB"));
}

TEST_F(Compiling, ASourcePastTheProblemsSizeLimit) {
    files.write("sum/problem.yaml", "limits:\n  code: 1\n");
    EXPECT_THAT(verdict_of("a.py", python_sum + std::string(2000, '#')),
                AllOf(StartsWith("CE"), HasSubstr("limit of 1 KiB")));
}

TEST_F(Compiling, AFolderOrAZipOfSeveralFiles) {
    const std::vector<ZipEntry> project = {
        {"hw/main.cpp", c_sum("a = same(a);", "", "#include \"lib/same.hpp\"")},
        {"hw/lib/same.hpp", "long long same(long long);\n"},
        {"hw/lib/same.cpp", "long long same(long long x) { return x; }\n"},
        {"hw/report.pdf", "%PDF"},
        {"hw/._main.cpp", "litter"}};
    for (const ZipEntry& entry : project) files.write(entry.name, entry.content);
    files.zip("hw.zip", project);
    EXPECT_EQ(verdict_of_path("sum", "hw"), "AC");
    EXPECT_EQ(verdict_of_path("sum", "hw.zip"), "AC");

    files.write("py/main.py", "import adder\nadder.add()\n");
    files.write("py/adder.py", "def add():\n    " + python_sum);
    EXPECT_EQ(verdict_of_path("sum", "py"), "AC");
    files.write("java/src/app/Start.java",
                "package app;\npublic class Start extends Base { " + java_main + " }");
    files.write("java/src/app/Base.java", "package app;\npublic class Base {}");
    EXPECT_EQ(verdict_of_path("sum", "java"), "AC");
}

TEST_F(Compiling, ADamagedPrecompiledHeaderOrCompilerArchiveCostsNoVerdict) {
    environment["GRADER_STARTUP"] = "auto";
    use_empty_cache();
    for (const std::string name : {"sum.cpp", "Sum.java"}) {
        EXPECT_EQ(verdict_of_path("sum", "submissions/" + name), "AC");
        int damaged = 0;
        for (const std::string& entry : files_beneath(files.path("cache"))) {
            const fs::path path = files.path("cache") / entry;
            if (fs::file_size(path) < 5 * MiB) continue;
            std::string bytes = read_file(path);
            std::fill(bytes.begin() + std::ssize(bytes) / 2, bytes.end(), '\0');
            write_file_atomically(path, bytes);
            ++damaged;
        }
        EXPECT_EQ(damaged, 1) << name;
        EXPECT_EQ(verdict_of(name, files.read("submissions/" + name) + "// changed\n"), "AC");
        grader({"cache", "clear"});
    }
}

}  // namespace grader::testing
