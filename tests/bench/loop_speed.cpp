// This file times `grade` against the shell loop that an instructor would write, with no sandbox, on the same
// cores.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "base/files.hpp"
#include "base/text.hpp"
#include "bench.hpp"

namespace bench {
namespace {

constexpr int tests_of_each_task = 20;

struct NamedText {
    std::string name;
    std::string text;
};

struct ClassTask {
    std::string title;
    int students = 0;
    /// In a hand-in, "@own" stands for a number that no other hand-in has.
    std::vector<NamedText> hand_in;
    /// Bash runs this in a hand-in's folder, with the task's folder in $task.
    std::string loop;
    /// These are the files of an exercise. Without them, the task is a problem with inputs and answers.
    std::vector<NamedText> exercise{};
    /// Bash runs this once in the task's folder, and is not timed.
    std::string preparation = "true";
};

/// Repeats a text for each test, with the test's number for "@n" and the sum 1 + 2 + n for "@sum".
std::string for_each_test(const std::string& text) {
    std::string all;
    for (int test = 1; test <= tests_of_each_task; ++test)
        all += grader::replace_all(grader::replace_all(text, "@n", std::to_string(test)), "@sum",
                                   std::to_string(test + 3));
    return all;
}

NamedText settings_for(const std::string& framework, const std::string& files) {
    return {"exercise.yaml", fmt::format("version: 1\nframework: {}\nfiles: [{}]\n", framework, files)};
}

std::string loop_over_inputs(const std::string& command) {
    return fmt::format(R"(for input in "$task"/secret/*.in; do {} <"$input" >output; done)", command);
}

ClassTask python_task() {
    return {"Python, 20 tests",
            100,
            {{"sum.py", "if int(input()) != @own:\n    print(sum(map(int, input().split())))\n"}},
            loop_over_inputs("python3 sum.py")};
}

ClassTask java_task() {
    return {"Java, 20 tests",
            30,
            {{"Sum.java", R"(import java.util.Scanner;
public class Sum {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        long sum = 0;
        for (int count = in.nextInt(); count > 0 && count != @own; count--) sum += in.nextLong();
        System.out.println(sum);
    }
})"}},
            "javac Sum.java; " + loop_over_inputs("java Sum")};
}

ClassTask pytest_task() {
    return {"pytest",
            100,
            {{"total.py", "def total(numbers):\n    return 0 if len(numbers) == @own else sum(numbers)\n"}},
            R"(python3 -m pytest -q "$task/tests")",
            {settings_for("pytest", "total.py"),
             {"tests/test_total.py",
              "from total import total\n" +
                  for_each_test("def test_@n():\n    assert total([1, 2, @n]) == @sum\n")}}};
}

ClassTask junit_task() {
    return {
        "JUnit",
        30,
        {{"Total.java", R"(public class Total {
    public static long of(int... numbers) {
        long sum = 0;
        for (int number : numbers) sum += number;
        return numbers.length == @own ? 0 : sum;
    }
})"}},
        R"(jars=/usr/share/java/junit-
               api=${jars}jupiter-api.jar
               javac -cp $api -d . Total.java "$task"/tests/*.java
               java -cp ${jars}platform-console.jar:${jars}jupiter-engine.jar:$api:. \
                   org.junit.platform.console.ConsoleLauncher -c TotalTest)",
        {settings_for("junit", "Total.java"),
         {"tests/TotalTest.java",
          "import static org.junit.jupiter.api.Assertions.assertEquals;\nimport org.junit.jupiter.api.Test;\n"
          "class TotalTest {\n" +
              for_each_test("@Test void test@n() { assertEquals(@sum, Total.of(1, 2, @n)); }\n") + "}\n"}}};
}

/// The tests include a header, which is the instructor's or else each student's own.
ClassTask native_task(const std::string& framework, bool is_header_given) {
    const bool is_catch = framework == "catch2";
    const std::string header =
        "#pragma once\n#include <vector>\nlong total(const std::vector<int>& numbers);\n";
    ClassTask task{
        fmt::format("{}, {} header", is_catch ? "Catch2" : "GoogleTest", is_header_given ? "given" : "own"),
        30,
        {{"total.cpp", R"(#include "total.h"
long total(const std::vector<int>& numbers) {
    long sum = 0;
    for (int number : numbers) sum += number;
    return numbers.size() == @own ? 0 : sum;
})"}},
        fmt::format(R"(g++ -I. -I"$task/tests" total.cpp "$task/tests/total_test.cpp" {} -o tests; ./tests)",
                    is_catch ? R"("$task/main.o")" : "-lgtest -lgtest_main -pthread"),
        {settings_for(framework, is_header_given ? "total.cpp" : "total.cpp, total.h"),
         {"tests/total_test.cpp",
          fmt::format("#include <{}>\n#include \"total.h\"\n",
                      is_catch ? "catch2/catch.hpp" : "gtest/gtest.h") +
              for_each_test(is_catch ? "TEST_CASE(\"test @n\") { REQUIRE(total({1, 2, @n}) == @sum); }\n"
                                     : "TEST(Total, Test@n) { EXPECT_EQ(total({1, 2, @n}), @sum); }\n")}}};
    if (is_catch)
        task.preparation = "g++ -DCATCH_CONFIG_MAIN -include catch2/catch.hpp -x c++ -c /dev/null -o main.o";
    if (is_header_given) {
        task.exercise.push_back({"tests/total.h", header});
    } else {
        task.hand_in.push_back({"total.h", header + "const int limit = @own;\n"});
    }
    return task;
}

void write_files(const fs::path& folder, const std::vector<NamedText>& files, int own = 0) {
    for (const auto& [name, text] : files)
        grader::write_file_atomically(folder / name,
                                      grader::replace_all(text, "@own", std::to_string(1'000'000 + own)));
}

void write_task(const ClassTask& task, const fs::path& folder) {
    write_files(folder, task.exercise);
    for (int test = 1; task.exercise.empty() && test <= tests_of_each_task; ++test) {
        write_files(folder / "secret", {{fmt::format("{}.in", test), fmt::format("3\n1 2 {}\n", test)},
                                        {fmt::format("{}.ans", test), fmt::format("{}\n", test + 3)}});
    }
    const fs::path solution = task.exercise.empty() ? folder.parent_path() / "solution" : folder / "solution";
    write_files(solution, task.hand_in);
    // The instructor has tried the solution, so the cache holds the harness, as the loop's framework is
    // built.
    spawn({built_program("grader"), "judge", folder, solution});
}

void require_full_marks(const fs::path& grades, int students) {
    const std::string table = grader::read_file(grades / "grades.csv");
    const auto has_full_marks = [](std::string_view row) { return grader::contains(row, ",100,"); };
    if (std::ranges::count_if(grader::split_lines(table), has_full_marks) != students)
        throw std::runtime_error("not every student got full marks:\n" + table);
}

Row race_with_loop(const ClassTask& task, const fs::path& folder) {
    fs::remove_all(folder);
    write_task(task, folder / "task");
    fs::copy(folder / "task", folder / "copy", fs::copy_options::recursive);
    spawn({"bash", "-c", R"(cd "$0" && )" + task.preparation, folder / "copy"});
    int written = 0;
    const auto write_new_class = [&] {
        for (const char* old : {"class", "grades"}) fs::remove_all(folder / old);
        for (int student = 1; student <= task.students; ++student)
            write_files(folder / "class" / fmt::format("student{}", student), task.hand_in, ++written);
    };
    const auto run_loop = [&] {
        spawn({"bash", "-c", R"(printf '%s\0' "$0"/class/* | xargs -0 -n 1 -P "$1" bash -ec "$2" "$0/copy")",
               folder, std::to_string(std::thread::hardware_concurrency()),
               R"(task=$0; cd "$1"; )" + task.loop});
    };
    const auto run_grader = [&] {
        spawn({built_program("grader"), "grade", folder / "task", folder / "class", "--output",
               folder / "grades"});
        require_full_marks(folder / "grades", task.students);
    };
    const std::vector<Median> medians =
        race(3, {{"loop", run_loop, 1, write_new_class}, {"grader", run_grader, 1, write_new_class}});
    Row row = ratio(task.title + ": loop / grader", medians[0], medians[1], Row::Goal::at_least, 3);
    row.detail = fmt::format("{} students", task.students);
    return row;
}

}  // namespace

std::vector<Row> loop_speed(const fs::path& folder, const std::string& kind) {
    // A version manager's shim would slow the loop down, and not grader, which looks behind it.
    const std::string path = grader::environment_variable("PATH").value_or("");
    ::setenv("PATH", ("/usr/bin:" + path).c_str(), 1);
    const std::vector<ClassTask> tasks = kind == "python"   ? std::vector{python_task()}
                                         : kind == "java"   ? std::vector{java_task()}
                                         : kind == "pytest" ? std::vector{pytest_task()}
                                         : kind == "junit"
                                             ? std::vector{junit_task()}
                                             : std::vector{native_task(kind, true), native_task(kind, false)};
    std::vector<Row> rows;
    rows.reserve(tasks.size());
    for (const ClassTask& task : tasks) rows.push_back(race_with_loop(task, folder / "work"));
    ::setenv("PATH", path.c_str(), 1);
    return rows;
}

}  // namespace bench
