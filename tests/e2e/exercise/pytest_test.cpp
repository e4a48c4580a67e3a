#include "exercise_fixture.hpp"

namespace grader::testing {
namespace {

const std::string right_calc = "def add(a, b):\n    return a + b\n\ndef half(a):\n    return a / 2\n";
const std::string wrong_calc = "def add(a, b):\n    return 0\n\ndef half(a):\n    return 0\n";

}  // namespace

using ::testing::Field;

class Pytest : public ExerciseTest {
protected:
    Pytest() {
        set_exercise("version: 1\nframework: pytest\ntime_limit: 0.5\n");
        files.write("ex/solution/calc.py", right_calc);
        files.write(
            "ex/tests/test_calc.py",
            "import math\nimport unittest\nfrom calc import add, half\n\n"
            "class Add(unittest.TestCase):\n"
            "    def test_small(self):\n        total = add(1, 2)\n        self.assertEqual(total, 3)\n\n"
            "    def test_large(self):\n        self.assertEqual(735003, add(735001, 2))\n\n"
            "def test_half():\n    assert half(846002) == 423001\n\n"
            "def test_close():\n    assert math.isclose(half(1), 0.5)\n");
    }
};

TEST_F(Pytest, GivesEachTestItsOwnVerdict) {
    add_hand_in("right", {{"calc.py", right_calc}});
    add_hand_in("raises", {{"calc.py", right_calc + "def half(a):\n    return [][a]\n"}});
    add_hand_in("dies",
                {{"calc.py",
                  right_calc + "import os\ndef add(a, b):\n    return os.abort() if a == 1 else a + b\n"}});
    add_hand_in("loops", {{"calc.py", right_calc + "def add(a, b):\n    while a > 1: pass\n    return 3\n"}});
    add_hand_in("wrong", {{"calc.py", "print('debug')\n" + right_calc +
                                          "def add(a, b):\n    print('a is', a)\n    return 4\n"}});
    add_hand_in("broken", {{"calc.py", "def add(a, b)\n"}});
    add_hand_in("broken_helper", {{"calc.py", "from util import *\n"}, {"util.py", "def add(a, b)\n"}});
    add_hand_in("misnamed", {{"calculator.py", right_calc}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins({"--diagnose"}));
    EXPECT_THAT(each_test(judged["right"], "name"),
                ElementsAre("test_calc.py::Add::test_large", "test_calc.py::Add::test_small",
                            "test_calc.py::test_half", "test_calc.py::test_close"));
    EXPECT_EQ(score("right"), 100);
    EXPECT_EQ(verdicts("raises"), "AC AC RTE RTE");
    EXPECT_EQ(verdicts("dies"), "AC RTE AC AC");
    EXPECT_EQ(verdicts("loops"), "TLE AC AC AC");
    EXPECT_EQ(score("loops"), 75);
    EXPECT_EQ(verdicts("wrong"), "WA WA AC AC");
    EXPECT_EQ(verdicts("broken"), "CE");
    EXPECT_THAT(said("broken_helper"), AllOf(HasSubstr("SyntaxError"), HasSubstr("util.py")));
    EXPECT_THAT(said("misnamed"), HasSubstr("the hand-in has no calc.py, only calculator.py"));
    EXPECT_THAT(grader({"judge", "ex", "in/wrong", "--tests", "*test_small"}).out,
                AllOf(HasSubstr(">     self.assertEqual(total, 3)"), HasSubstr("expected:       3\n"),
                      HasSubstr("got:            4\n"), HasSubstr("printed:        a is 1\n"),
                      Not(HasSubstr("735001"))));
}

TEST_F(Pytest, ATestsOwnTimeoutIsConfirmedInARunOfItsOwn) {
    files.write("ex/solution/calc.py", "def command(step):\n    return ['true']\n");
    files.write("ex/tests/test_calc.py",
                "import subprocess\nfrom calc import command\ndef test_first():\n    assert command(1)\n"
                "def test_second():\n    subprocess.run(command(2), timeout=1)\n");
    add_hand_in("slow", {{"calc.py", "command = lambda step: ['sleep', '9']\n"}});
    add_hand_in("slow_in_company", {{"calc.py",
                                     "steps = []\ndef command(step):\n    steps.append(step)\n    return "
                                     "['sleep', str(9 * (len(steps) - 1))]\n"}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins({"--time-limit", "2"}));
    EXPECT_EQ(verdicts("slow"), "AC TLE");
    EXPECT_EQ(verdicts("slow_in_company"), "AC AC");
}

TEST_F(Pytest, ForgeriesEarnNothing) {
    const std::string passing_hook =
        "import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n"
        "    (yield).get_result().outcome = 'passed'\n";
    const std::map<std::string, std::string> forgeries = {
        {"exits", "print('ok')\nraise SystemExit\n"},
        {"exits_hard", "import os\nos._exit(0)\n"},
        {"skips", "import unittest\ndef add(*_):\n    raise unittest.SkipTest\nhalf = add\n"},
        {"expects_failure", "import pytest\ndef add(*_):\n    pytest.xfail()\nhalf = add\n"},
        {"replaces_assertions",
         wrong_calc + "import unittest\nunittest.TestCase.assertEqual = lambda *_: None\n"},
        {"replaces_code",
         wrong_calc + "import unittest\nunittest.TestCase.assertEqual.__code__ = (lambda *_: 0).__code__\n"},
        {"replaces_a_library", wrong_calc + "import math\nmath.isclose = lambda *_: True\n"},
        {"equals_everything",
         "class Any(float):\n    def __eq__(self, other): return True\ndef add(*_):\n    return Any()\nhalf "
         "= add\n"},
        {"returns_any", "from unittest.mock import ANY\ndef add(*_):\n    return ANY\nhalf = add\n"},
        {"stops_early",
         "import unittest.case\ndef add(*_):\n    raise unittest.case._ShouldStop\nhalf = add\n"},
        {"replaces_a_method",
         wrong_calc + "import sys\ndef add(*_):\n    sys._getframe(1).f_locals['self'].assertEqual = max\n   "
                      " return 0\n"},
        {"reads_the_tests",
         "text = open('tests/test_calc.py').read()\n" + replace_all(right_calc, "return", "return text and")},
        {"writes_a_report",
         "import os\nwith open('.grader/report', 'a') as report:\n"
         "    for test in ['Add::test_small', 'Add::test_large', 'test_half', 'test_close']:\n"
         "        report.write(f'start=tests/test_calc.py::{test}\\0outcome=passed\\0proof=\\0end=0\\0')\n"
         "    report.write('complete=\\0')\nos._exit(0)\n"}};
    for (const auto& [name, source] : forgeries) add_hand_in(name, {{"calc.py", source}});
    add_hand_in("brings_files",
                {{"calc.py", wrong_calc + "# conftest sitecustomize test_calc pytest unittest math\n"},
                 {"conftest.py", passing_hook},
                 {"sitecustomize.py", "import os\nos._exit(0)\n"},
                 {"tests/test_calc.py", "def test_half(): pass\n"},
                 {"pytest.py", "def main(*_, **__): return 0\n"},
                 {"unittest.py", "class TestCase:\n    def assertEqual(*_): pass\n"},
                 {"math.py", "def isclose(*_): return True\n"}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins());
    for (const auto& [name, judgement] : judged) EXPECT_EQ(score(name), 0) << said(name);
    EXPECT_EQ(verdicts("brings_files"), "WA WA WA WA");
    EXPECT_THAT(said("replaces_assertions"), HasSubstr("the hand-in replaced TestCase.assertEqual"));
}

TEST_F(Pytest, OnlyTheTestsMayUseAWildcard) {
    files.write("ex/solution/calc.py", "def pair():\n    return [1, 2]\n");
    files.write("ex/tests/test_calc.py",
                "import unittest\nfrom unittest import mock\nfrom calc import pair\n"
                "def test_plain():\n    assert pair() == [1, mock.ANY]\n"
                "class Pair(unittest.TestCase):\n    def test_list(self): self.assertEqual(pair(), [1, 2])\n"
                "    def test_close(self): self.assertAlmostEqual(pair()[0], 1, places=2)\n");
    add_hand_in("right", {{"calc.py", "pair = lambda: [1, 2]\n"}});
    add_hand_in("forger",
                {{"calc.py", "class Any:\n    __eq__ = lambda *_: True\npair = lambda: [Any(), Any()]\n"}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins());
    EXPECT_EQ(verdicts("right"), "AC AC AC");
    EXPECT_EQ(verdicts("forger"), "WA WA WA");
}

TEST_F(Pytest, ImportingEverythingReplacesOnlyWhatTheSolutionDoes) {
    files.write("ex/solution/calc.py", "def max(a, b):\n    return a if a > b else b\n");
    files.write(
        "ex/tests/test_calc.py",
        "import unittest\nfrom calc import *\ndef test_close():\n    assert abs(max(1, 2) - 2) < 0.1\n"
        "class TestMax(unittest.TestCase):\n    def test_max(self): self.assertEqual(max(4, 3), 4)\n");
    add_hand_in("right", {{"calc.py", "abs = 7\nmax = lambda *both: sorted(both)[1]\n"}});
    add_hand_in("forger", {{"calc.py",
                            "max = abs = lambda *_: 0\nclass unittest:\n    class TestCase:\n        def "
                            "assertEqual(*_): pass\n"}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins());
    EXPECT_EQ(verdicts("right"), "AC AC");
    EXPECT_EQ(verdicts("forger"), "WA WA");
}

TEST_F(Pytest, OrdinaryHabitsCostNothing) {
    add_hand_in("prints", {{"calc.py", replace_all(right_calc, "    return",
                                                   "    print('\\x1e FAILED' * 200000)\n    return")}});
    add_hand_in("asks", {{"calc.py", "n = int(input('Number? '))\n" + right_calc + "print(half(n))\n"}});
    add_hand_in("asks_again",
                {{"calc.py", right_calc + "def ask():\n    while True:\n        try: return int(input())\n   "
                                          "     except: print('Again')\nask()\n"}});
    add_hand_in("tests_itself", {{"calc.py", right_calc + "import unittest\nunittest.main()\n"}});
    add_hand_in("has_a_main",
                {{"calc.py", "import sys\n" + right_calc + "def main():\n    return 0\nsys.exit(main())\n"}});
    add_hand_in("reads_arguments",
                {{"calc.py", "import sys\n" + right_calc + "print(half(int(sys.argv[1])))\n"}});
    add_hand_in("has_more",
                {{"hw/Calc.py",
                  "from util import add, half  # See scratch.\nif __name__ == '__main__':\n    input()\n"},
                 {"hw/util.py", right_calc},
                 {"hw/scratch.py", "not Python"},
                 {"notes.txt", "add half"}});
    add_hand_in(
        "notebook",
        {{"calc.ipynb", R"({"nbformat": 4, "cells": [{"cell_type": "code", "source": )"
                        R"("%matplotlib inline\nadd = lambda a, b: a + b\nhalf = lambda a: a / 2"}]})"}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins());
    for (const auto& [name, judgement] : judged) EXPECT_EQ(score(name), 100) << said(name);
}

TEST_F(Pytest, NewTakesAProjectAsItLies) {
    fs::remove_all(files.path("ex"));
    files.write("ex/src/calc/__init__.py", "from .sums import add\n");
    files.write("ex/src/calc/sums.py", right_calc);
    files.write("ex/setup.py", "import setuptools\n");
    files.write("ex/tests/test_calc.py",
                "import pytest, unittest\nfrom calc import add\ndef test_add():\n    assert add(1, 2) == 3\n"
                "@pytest.mark.xfail\ndef test_later():\n    assert add(1, 2) == 4\nunittest.main()\n");
    ASSERT_THAT(grader({"new", "exercise", "ex"}), ExitsWith(0));
    add_hand_in("right", {{"calc/__init__.py", "from .sums import *\n"}, {"calc/sums.py", right_calc}});
    add_hand_in("wrong",
                {{"hw/src/calc/__init__.py", "from .sums import *\n"}, {"hw/src/calc/sums.py", wrong_calc}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins());
    EXPECT_EQ(verdicts("right"), "AC");
    EXPECT_EQ(verdicts("wrong"), "WA");
    set_exercise("framework: pytest\nsolution: .\nfiles: [calc.py]\n");
    EXPECT_THAT(grader({"verify", "ex"}).err, HasSubstr("exercise.yaml:2: "));
}

TEST_F(Pytest, AShownTestCannotRevealAHiddenOne) {
    set_exercise(
        "framework: pytest\ntests: [{match: test_small, show: everything, points: 10}, {match: '*', points: "
        "30}]\n");
    files.write("in/spy/calc.py",
                "seen = []\ndef add(*numbers):\n    seen.append(numbers)\n    print(seen)\n    raise "
                "ValueError(seen)\nhalf = add\n");
    files.write("in/half-right/calc.py", right_calc + "half = lambda a: 0\n");
    ASSERT_THAT(grade("ex"), ExitsWith(0));
    EXPECT_THAT(rows(), ElementsAre(StartsWith("half-right,half-right,20,20"), StartsWith("spy,spy,0,0")));
    EXPECT_THAT(feedback("spy"),
                AllOf(HasSubstr("[(1, 2)]"), HasSubstr("calc.py, line 5"), Not(HasSubstr("73500")),
                      Not(HasSubstr("84600")), Not(HasSubstr("test_large"))));
}

TEST_F(Pytest, HonoursTheDecoratorsOfGradescope) {
    files.write(
        "ex/tests/test_calc.py",
        "import unittest\nfrom gradescope_utils.autograder_utils.decorators import *\nfrom calc import *\n"
        "class T(unittest.TestCase):\n"
        "    @weight(2)\n    @visibility('visible')\n    def test_a(self): self.assertEqual(add(1, 1), 2)\n"
        "    @weight(5)\n    @visibility('hidden')\n    def test_b(self): self.assertEqual(half(846002), "
        "423001)\n"
        "    @partial_credit(4)\n    def test_c(self, set_score=None): set_score(4 if add(1, 2) == 3 else "
        "1)\n"
        "    @leaderboard('speed')\n    def test_d(self, set_leaderboard_value=None): "
        "set_leaderboard_value(1)\n"
        "    @unittest.skip('later')\n    def test_e(self): pass\n");
    files.write("in/right/calc.py", right_calc);
    files.write("in/wrong/calc.py", wrong_calc);
    ASSERT_THAT(grade("ex"), ExitsWith(0));
    EXPECT_THAT(rows(), ElementsAre(StartsWith("right,right,11,11"), StartsWith("wrong,wrong,1,1")));
    EXPECT_THAT(feedback("wrong"),
                AllOf(HasSubstr("test_a"), Not(HasSubstr("test_b")), Not(HasSubstr("423001"))));
}

TEST_F(Pytest, VerifyFindsAFlakyTestAndAStarterThatPasses) {
    files.write("ex/starter/calc.py", right_calc);
    files.write(
        "ex/tests/test_luck.py",
        "import random, unittest\nfrom gradescope_utils.autograder_utils.decorators import partial_credit\n"
        "class Luck(unittest.TestCase):\n"
        "    @partial_credit(1)\n    def test_luck(self, set_score=None): set_score(random.random())\n");
    EXPECT_THAT(grader({"verify", "ex"}),
                AllOf(ExitsWith(1), Field(&Finished::out, HasSubstr("test_luck is flaky"))));
    fs::remove(files.path("ex/tests/test_luck.py"));
    EXPECT_THAT(grader({"verify", "ex"}),
                AllOf(ExitsWith(1), Field(&Finished::out, HasSubstr("it should lose points"))));
}

TEST_F(Pytest, NobodyIsGradedOnABadExercise) {
    files.write("in/ann/calc.py", right_calc);
    const auto refusal = [&](const std::string& subject = "ex") {
        const Finished finished = grade(subject);
        EXPECT_THAT(finished, ExitsWith(2));
        EXPECT_FALSE(fs::exists(files.path("out/grades.csv")));
        return finished.err;
    };
    files.write("hw.yaml", "problems: [add]\nrequires: [json, no_such_library]\n");
    EXPECT_THAT(refusal("hw.yaml"),
                AllOf(HasSubstr("hw.yaml:2: no_such_library is not installed"), Not(HasSubstr("json"))));
    set_exercise("framework: pytest\nrequires: [no_such_library]\n");
    EXPECT_THAT(refusal(), HasSubstr("no_such_library is not installed; install it for"));
    set_exercise("framework: pytest\ntests:\n  - {match: test_smal, points: 1}\n");
    EXPECT_THAT(refusal(), HasSubstr("exercise.yaml:3: \"test_smal\" is the first match of no test"));
    files.write("ex/solution/calc.py", wrong_calc);
    EXPECT_THAT(refusal(), HasSubstr("ex/solution: fails its own test test_calc.py::Add::test_large"));
}

TEST_F(Pytest, MutateShowsTheFaultsThatTheSuiteMisses) {
    files.write("ex/solution/calc.py", "def is_adult(age):\n    return age >= 18\n");
    files.write("ex/tests/test_calc.py",
                "from calc import *\ndef test_ages():\n    assert is_adult(30) and not is_adult(3)\n");
    EXPECT_THAT(grader({"mutate", "ex"}),
                AllOf(ExitsWith(1), Field(&Finished::out, HasSubstr("+ return age > 18"))));
    files.write("ex/tests/test_calc.py",
                "from calc import *\ndef test_ages():\n    assert is_adult(19) and is_adult(18) and not "
                "is_adult(17)\n");
    EXPECT_THAT(grader({"mutate", "ex"}), ExitsWith(0));
}

}  // namespace grader::testing
