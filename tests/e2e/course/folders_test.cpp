// This file tests that `judge` and `grade` build a folder alike, and as its author would run it.
#include <map>

#include "grade_fixture.hpp"

namespace grader::testing {

class Folders : public GraderTest {
protected:
    using Folder = std::map<std::string, std::string>;

    Folders() {
        files.write("one/1.in", "2 3\n");
        files.write("one/1.ans", "5\n");
    }

    /// A path that ends in a slash is an empty folder, and the content "-> name" makes a link.
    void put(const std::string& path, const std::string& content) const {
        fs::create_directories(files.path(path).parent_path());
        if (content.starts_with("-> ")) {
            fs::create_symlink(content.substr(3), files.path(path));
        } else if (!path.ends_with('/')) {
            files.write(path, content);
        }
    }

    /// A folder whose name starts with "bad" must not compile, and any other must be accepted.
    void expect_agreement(const std::map<std::string, Folder>& folders,
                          const std::string& problem = "one") const {
        Words judging = {"judge", problem, "--json", "--time-limit", "20"};
        for (const auto& [name, folder] : folders) {
            for (const auto& [path, content] : folder) put("in/" + name + "/" + path, content);
            judging.push_back("in/" + name);
        }
        const Finished judged = grader(judging);
        const json::value graded = grader({"grade", problem, "in", "--layout", "plain", "--output", "out",
                                           "--json", "--time-limit", "20"})
                                       .json();
        ASSERT_EQ(judged.json().at_pointer("/problems/0/submissions").as_array().size(), folders.size())
            << judged.out;
        ASSERT_EQ(graded.at("students").as_array().size(), folders.size());
        for (const json::value& student : graded.at("students").as_array()) {
            const std::string name = text_of(student.at("id"));
            const std::string wanted = name.starts_with("bad") ? "CE" : "AC";
            const json::value submission = judged.submission(
                static_cast<std::size_t>(std::distance(folders.begin(), folders.find(name))));
            EXPECT_EQ(text_of(submission.at("verdict")), wanted)
                << name << ": " << text_of(submission.at("message"));
            EXPECT_EQ(text_of(student.at_pointer("/problems/0/verdict")), wanted)
                << name << ": " << text_of(student.at("note"));
        }
    }

    static std::string calls_add(const std::string& head) {
        return "#include <stdio.h>\n" + head +
               "\nint main() { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", add(a, b)); "
               "}\n";
    }

    const std::string add_header = "int add(int, int);\n";
    const std::string add_body = "int add(int a, int b) { return a + b; }\n";
    const std::string add_module = "def add(a, b):\n    return a + b\n";
    const std::string prints_add = "\nprint(add(*map(int, input().split())))\n";
};

TEST_F(Folders, InCAndCpp) {
    const std::string uses_header = calls_add("#include \"add.h\"");
    expect_agreement({
        {"headers",
         {{"src/main.cpp", uses_header},
          {"src/add.cpp", "#include <add.h>\n" + add_body},
          {"include/add.h", add_header}}},
        {"nested",
         {{"app/run.c", calls_add("#include \"lib/add.h\"")},
          {"x/add.c", add_body},
          {"inc/lib/add.h", add_header}}},
        {"included", {{"main.cpp", calls_add(" # include \"lib/add.cpp\"")}, {"lib/add.cpp", add_body}}},
        {"commented",
         {{"main.c", calls_add("/*\n#include \"add.c\"\n*/\n" + add_header)}, {"add.c", add_body}}},
        {"template", {{"main.cpp", uses_header}, {"add.h", "#include \"add.tpp\"\n"}, {"add.tpp", add_body}}},
        {"strays",
         {{"main.c", uses_header},
          {"add.h", add_header},
          {"add.c", add_body},
          {"notes.c", "to do"},
          {"old/add.h", "#error\n"}}},
        {"tests",
         {{"prog.c", calls_add(add_header)},
          {"plus.c", add_body},
          {"test_plus.c", "#include <unity.h>\n"},
          {"tests/all.c", "int main() {}\n"}}},
        {"mixed",
         {{"main.cpp", calls_add("extern \"C\" " + add_header)},
          {"add.c", "int add(int new, int b) { return new + b; }\n"}}},
        {"unguarded", {{"main.cpp", uses_header}, {"add.h", add_header}, {"add.c", add_body}}},
        {"script", {{"main.c", calls_add(add_body)}, {"plot.py", "print(1)\n"}}},
        {"bad", {{"main.c", uses_header}, {"add.h", add_header}, {"add.c", "int add("}}},
    });
}

TEST_F(Folders, InPython) {
    const std::string adds_from_file = "add = lambda a, b: a + b + int(open(name).read())" + prints_add;
    expect_agreement({
        {"package",
         {{"main.py", "from calc import add" + prints_add},
          {"calc/__init__.py", "from .core import add\n"},
          {"calc/core.py", add_module}}},
        {"within", {{"app/main.py", "from app.core import add" + prints_add}, {"app/core.py", add_module}}},
        {"relative",
         {{"src/app/__init__.py", ""},
          {"src/app/__main__.py", "from .core import add" + prints_add},
          {"src/app/core.py", add_module}}},
        {"itself",
         {{"__init__.py", ""}, {"main.py", "from .core import add" + prints_add}, {"core.py", add_module}}},
        {"named",
         {{"__init__.py", ""},
          {"main.py", "from named.core import add" + prints_add},
          {"core.py", add_module}}},
        {"dynamic", {{"main.py", "add = __import__('co' + 're').add" + prints_add}, {"core.py", add_module}}},
        {"beside",
         {{"src/main.py", "name = 'zero.dict'\n" + adds_from_file},
          {"src/zero.dict", "0"},
          {"notes.txt", ""}}},
        {"above", {{"src/main.py", "name = 'data/%d.txt' % 0\n" + adds_from_file}, {"data/0.txt", "0"}}},
        {"prefixed", {{"src/main.py", "name = 'src/zero.txt'\n" + adds_from_file}, {"src/zero.txt", "0"}}},
        {"strays", {{"main.py", add_module + prints_add}, {"notes.py", "to do: all\n of it"}}},
        {"tests",
         {{"hw.py", add_module + prints_add},
          {"test_hw.py", "import hw, unittest\nif __name__ == '__main__': unittest.main()\n"}}},
        {"bad", {{"main.py", "from core import add" + prints_add}, {"core.py", "def add("}}},
    });
}

TEST_F(Folders, WithFilesThatTheSourceNames) {
    const auto prints = [](const std::string& name) { return "print(open('" + name + "').read())\n"; };
    const std::string zip = read_file(files.zip("made.zip", {{"n.txt", "5"}}));
    const std::string lists_all = "import os\nprint(5 if sorted(os.listdir('in')) == ['n.txt'] else 0)\n";
    expect_agreement({
        {"archive",
         {{"main.py",
           "import zipfile\nprint(int(zipfile.ZipFile('d.zip').read('n.txt')) + "
           "int(open('n.txt').read()))\n"},
          {"d.zip", zip},
          {"n.txt", "0"}}},
        {"document", {{"main.py", prints("n.pdf")}, {"n.pdf", "5"}}},
        {"link", {{"main.py", prints("now.txt")}, {"now.txt", "-> v1.txt"}, {"v1.txt", "5"}}},
        {"linked", {{"main.py", prints("now/n.txt")}, {"now", "-> v1"}, {"v1/n.txt", "5"}}},
        {"empty", {{"main.py", "open('out/log', 'w').write('5')\n" + prints("out/log")}, {"out/", ""}}},
        {"kept",
         {{"main.py", "open('out/log', 'w').write('5')\n" + prints("out/log")}, {"out/.gitkeep", ""}}},
        {"hidden", {{"main.py", prints(".env")}, {".env", "5"}}},
        {"packages",
         {{"main.js", "console.log(require('five'));\n"},
          {"node_modules/five/index.js", "module.exports = require('four') + 1;\n"},
          {"node_modules/four/index.js", "module.exports = 4;\n"},
          {"node_modules/four/draft.js", "to do: all"}}},
        {"unnamed",
         {{"main.py", "# '.git'\n" + lists_all}, {"in/n.txt", ""}, {"in/.env", ""}, {"in/.git/HEAD", ""}}},
        {"started",
         {{"main.py", "import subprocess\nsubprocess.run(['./w.py'], check=True)\n"},
          {"w.py", "#!/usr/bin/python3\nprint(5)\n"}}},
        {"itself", {{"main.sh", "if [ $# = 0 ]; then \"$0\" again; else echo 5; fi\n"}}},
    });
}

TEST_F(Folders, InArchivesWithFilesThatTheSourceNames) {
    const std::vector<ZipEntry> entries = {
        {"ann/main.py", "print(sum(int(open(name).read()) for name in ['in/.env', 'n.pdf', 'now.txt']))\n"},
        {"ann/in/.env", "1"},
        {"ann/n.pdf", "2"},
        {"ann/v1.txt", "2"},
        {"ann/now.txt", "v1.txt", true}};
    fs::create_directory(files.path("in"));
    files.zip("in/ann.zip", entries);
    const Finished judged = grader({"judge", "one", "in/ann.zip", "--json", "--time-limit", "20"});
    EXPECT_EQ(text_of(judged.submission(0).at("verdict")), "AC");
    // The archive is read first as one student's hand-in, and then as a whole class.
    for (const std::string hand_ins : {"in", "in/ann.zip"}) {
        const json::value graded = grader({"grade", "one", hand_ins, "--layout", "plain", "--output", "out",
                                           "--json", "--time-limit", "20"})
                                       .json();
        EXPECT_EQ(text_of(graded.at_pointer("/students/0/problems/0/verdict")), "AC") << hand_ins;
    }
}

TEST_F(Folders, ThatHoldOnlyAPlaceholderOfICloudAreNotGraded) {
    files.write("in/ann/.sum.py.icloud", "");
    files.zip("in/bob.zip", {{".sum.py.icloud", ""}});
    files.zip("class.zip", {{"ann/.sum.py.icloud", ""}, {"bob/.sum.py.icloud", ""}});
    for (const std::string hand_ins : {"in", "class.zip"}) {
        const json::value graded =
            grader({"grade", "one", hand_ins, "--layout", "plain", "--output", "out", "--json"}).json();
        ASSERT_EQ(graded.at("students").as_array().size(), 2);
        for (const json::value& student : graded.at("students").as_array())
            EXPECT_THAT(text_of(student.at("note")), HasSubstr("sum.py is only iCloud's placeholder"))
                << hand_ins;
    }
}

TEST_F(Folders, InOtherLanguages) {
    expect_agreement({
        {"resource",
         {{"app/Main.java",
           "package app;\npublic class Main { public static void main(String[] x) throws Exception {\n"
           "System.out.println((char) Main.class.getResourceAsStream(\"n.txt\").read()); } }"},
          {"app/n.txt", "5"}}},
        {"maven",
         {{"src/main/java/app/App.java",
           "package app;\nimport app.math.Adder;\npublic class App { public static void main(String[] x) "
           "throws Exception {\n"
           "var in = new java.util.Scanner(System.in); "
           "App.class.getResourceAsStream(\"/table.txt\").read();\n"
           "System.out.println(Adder.add(in.nextInt(), in.nextInt())); } }"},
          {"src/main/java/app/math/Adder.java",
           "package app.math;\npublic class Adder { public static " + add_body + "}"},
          {"src/main/resources/table.txt", "0"},
          {"src/test/java/app/AppTest.java", "package app;\nimport org.junit.Test;\nclass AppTest {}"}}},
        {"module",
         {{"go.mod", "module example.org/sum\n\ngo 1.99\n"},
          {"cmd/sum/main.go",
           "package main\nimport (\n\"fmt\"\n\"example.org/sum/calc\"\n)\nfunc main() { var a, b int; "
           "fmt.Scan(&a, &b); fmt.Println(calc.Add(a, b)) }\n"},
          {"calc/calc.go", "package calc\nfunc Add(a, b int) int { return a + b }\n"}}},
        {"units",
         {{"src/main.pas", "uses calc;\nvar a, b: longint;\nbegin readln(a, b); writeln(add(a, b)) end.\n"},
          {"lib/calc.pas",
           "unit calc;\ninterface\nfunction add(a, b: longint): longint;\nimplementation\n"
           "function add(a, b: longint): longint; begin add := a + b end;\nend.\n"}}},
        {"sourced",
         {{"bin/main.sh", "source ./calc.sh\nadd\n"},
          {"bin/calc.sh", "add() { read -r a b; echo $((a + b)); }\n"},
          {"notes.txt", ""}}},
    });
}

TEST_F(Folders, WithARecipeThatRunsMake) {
    files.write("home/.config/grader/languages/c.yaml", "compile: [/usr/bin/make]\nrun: [./sum]\n");
    const Folder project = {
        {"Makefile", "all: sum check\nsum:\n\tcc -DPLUS=+ -Iinclude src/*.c -o sum\ncheck: check.c\n"},
        {"src/main.c", calls_add("#include \"add.h\"")},
        {"src/add.c", "int add(int a, int b) { return a PLUS b; }\n"},
        {"include/add.h", add_header},
        {"check.c", "int main() {}\n"},
        {"sum", "\177ELF from an earlier build"}};
    Folder wrapped = {{"notes.txt", ""}};
    for (const auto& [path, content] : project) wrapped["hw/" + path] = content;
    expect_agreement({{"plain", project}, {"wrapped", wrapped}, {"bad", {{"main.c", calls_add(add_body)}}}});
}

TEST_F(Folders, WithFilesThatTheProblemAdds) {
    files.write("driven/problem.yaml",
                "problem_format_version: 2025-09\nname: Add\nlimits: {time_limit: 2, code: 1}\n");
    files.write("driven/data/secret/1.in", "2 3\n");
    files.write("driven/data/secret/1.ans", "5\n");
    files.write("driven/include/c/driver.c", calls_add(add_header));
    files.write("driven/include/python3/main.py", "from core import add" + prints_add);
    expect_agreement({{"tried", {{"add.c", add_body}, {"main.c", "int main() { return 1; }\n"}}},
                      {"report", {{"add.c", add_body}, {"report.txt", std::string(2000, 'x')}}},
                      {"deep", {{"src/core.py", add_module}, {"notes.txt", ""}}},
                      // The problem's driver is never left out to make a program build.
                      {"bad", {{"main.c", calls_add(add_body)}, {"other.c", ""}}}},
                     "driven");
}

}  // namespace grader::testing
