#include <boost/json/serialize.hpp>

#include "grade_fixture.hpp"
#include "runner/language/notebook.hpp"

namespace grader::testing {
namespace {

using Notebooks = GradeTest;

/// The notebook starts with a text cell, so its first code cell has the number 2.
std::string notebook_of(const Words& sources, const std::string& picture = "",
                        const char* language = "python") {
    json::array cells;
    cells.push_back({{"cell_type", "markdown"}, {"source", "# Add\nprint(0)"}});
    for (const std::string& source : sources) {
        json::array lines;
        for (const std::string_view line : split_lines(source)) lines.emplace_back(std::string(line) + "\n");
        json::array outputs;
        outputs.push_back({{"output_type", "display_data"}, {"data", json::object{{"image/png", picture}}}});
        cells.push_back({{"cell_type", "code"}, {"source", lines}, {"outputs", outputs}});
    }
    return json::serialize(
        json::object{{"nbformat", 4},
                     {"metadata", json::object{{"kernelspec", json::object{{"language", language}}}}},
                     {"cells", cells}});
}

std::string notebook_fault(const std::string& content) {
    try {
        return runner::script_of_notebook({"a.ipynb", false, content}).content;
    } catch (const InputError& error) {
        return error.what();
    }
}

}  // namespace

TEST_F(Notebooks, MagicsCostNothingAndTimedCodeRuns) {
    const std::string notebook = notebook_of({
        "%matplotlib inline\n!pip install \\\n  'numpy\nfrom IPython.display import display",
        "len?\nfiles = !ls",
        "pip install numpy==2.0",
        "%%bash\necho it's (",
        "from __future__ import annotations\ntext = '''\n%time\n!x\n'''\nassert text == '\\n%time\\n!x\\n'",
        "#@title Read\n%%time\na, b = map(int, input().split())\nrest = (7\n% 4)\nassert rest \\\n!= 0",
        "%%capture\nprint('noise')\nc = a",
        "%%writefile helper.py\ndef add(x, y):\n    return x + y",
        "%run helper.py\n%run absent.py\n%timeit print(1)",
        "  if c:\n      !echo no\n  %time total = add(c, b)\n  shown = %time total",
        "display(shown)",
    });
    EXPECT_THAT(verdict_of("sum.ipynb", notebook), StartsWith("AC"));
}

TEST_F(Notebooks, ReadsVersion3AndOutputsThatAreNotStrictJson) {
    const File script = runner::script_of_notebook({"Old.IPYNB", false,
                                                    "\xef\xbb\xbf"
                                                    R"json({"nbformat": 3,
        "worksheets": [{"cells": [{"cell_type": "code", "language": "python", "input": ["a = 1", "b = 'ä'"],
                                   "outputs": [NaN, "\ud83d ]"]},
                                  {"cell_type": "code", "input": "assert a", "metadata": {"nbgrader": {"grade": true}}}]}]})json"});
    EXPECT_EQ(script.name, "Old.py");
    EXPECT_THAT(script.content,
                ::testing::EndsWith("\na = 1  # cell 1, line 1\nb = 'ä'  # cell 1, line 2\n\n"));
}

TEST_F(Notebooks, AScriptDoesNotHideTheModuleThatItImports) {
    EXPECT_THAT(
        verdict_of("fractions.ipynb",
                   notebook_of({"import fractions\nprint(sum(map(fractions.Fraction, input().split())))"})),
        StartsWith("AC"));
}

TEST_F(Notebooks, SaysWhyANotebookCannotBeRun) {
    const std::string whole = notebook_of({python_sum});
    EXPECT_THAT(notebook_fault(whole.substr(0, whole.size() - 30)), HasSubstr("cut short"));
    EXPECT_THAT(notebook_fault(""), HasSubstr("the file is empty"));
    EXPECT_THAT(notebook_fault("<!DOCTYPE html>"), HasSubstr("is not a notebook"));
    EXPECT_THAT(notebook_fault("{\n<<<<<<< HEAD\n"), HasSubstr("merge conflict"));
    EXPECT_THAT(notebook_fault(R"({"nbformat": 2})"), HasSubstr("of version 2"));
    EXPECT_THAT(notebook_fault(R"({"nbformat": 4, "cells": [{"cell_type": "code", "source": 7}]})"),
                HasSubstr("cell 1 is not text"));
    EXPECT_THAT(notebook_fault(notebook_of({"x <- 1"}, "", "R")), HasSubstr("in \"R\", and not in Python"));
    EXPECT_THAT(notebook_fault(notebook_of({"%%writefile a.c\nint main() {}", "!gcc a.c"})),
                HasSubstr("only cell 2, under \"%%writefile\""));
}

TEST_F(Notebooks, JudgeDoesNotChooseBetweenANotebookAndAScript) {
    files.write("hw/sum.ipynb", notebook_of({python_sum}));
    files.write("hw/sum.py", "# In[1]:\n\n" + python_sum);
    EXPECT_THAT(grader({"judge", "add", "hw"}), ExitsWith(0));
    files.write("hw/sum.py", "print(3)");
    const Finished refused = grader({"judge", "add", "hw"});
    EXPECT_THAT(refused, ExitsWith(2));
    EXPECT_THAT(refused.err, HasSubstr("hw/sum.ipynb: is beside sum.py, which has other code"));
}

TEST_F(Notebooks, GradesAClassWithoutGuessing) {
    const std::string right = notebook_of({python_sum});
    const std::string wrong = "input()\nprint(-1)\n";
    files.write("in/ann.ipynb", notebook_of({python_sum}, std::string(2 * MiB, 'A')));
    files.write("in/bob/add.ipynb", notebook_of({"a = input()", "b = 0\nprint(1 / b)"}));
    files.write("in/bob/.ipynb_checkpoints/add-checkpoint.ipynb", right);
    files.write("in/cy/add.ipynb", right);
    files.write("in/cy/add.py", wrong);
    files.write("in/di/add.ipynb", notebook_of({wrong}));
    files.write("in/di/add.py", wrong);
    files.write("in/ed/add.ipynb", right.substr(0, 40));
    files.write("in/flo/add.ipynb", right);
    files.write("in/flo/add.py", wrong);
    files.write("add/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 2, code: 1}\n");
    files.write("assignment.yaml", "problems: [add]\noverrides: [{student: flo, file: add.ipynb}]\n");
    ASSERT_THAT(grade("assignment.yaml"), ExitsWith(0));
    EXPECT_THAT(
        rows(),
        ElementsAre(StartsWith("ann,ann,100,"), StartsWith("bob,bob,0,"),
                    AllOf(StartsWith("cy,cy,,"), HasSubstr("add.ipynb.py")), StartsWith("di,di,33.33,"),
                    AllOf(StartsWith("ed,ed,,"), HasSubstr("add.ipynb is a damaged notebook")),
                    StartsWith("flo,flo,100,")));
    EXPECT_THAT(feedback("bob"), HasSubstr("print(1 / b)  # cell 3, line 2"));
}

}  // namespace grader::testing
