#include "problem/compare/prompts.hpp"

#include "grade_fixture.hpp"

namespace grader::testing {
namespace {

using Prompts = GradeTest;

const std::string prompting_sum =
    "a, b = map(int, input('Enter 2 numbers: ').split())\nprint(f'The sum of {a} and {b} is {a + b}.')\n";

bool passes_with_prompts(const char* input, const char* answer, const std::string& output, Words flags = {}) {
    flags.emplace_back("ignore_prompts");
    return !problem::check_output(Blob(input), Blob(answer), Blob(output),
                                  problem::CompareOptions::parse(flags));
}

}  // namespace

TEST_F(Prompts, ForgivesTextAroundNumbers) {
    for (const char* output : {"Enter 2 numbers: The sum is 7.",
                               "Enter a number7",
                               "Enter 2 numbers\r\n7\r\n",
                               "> > 7",
                               "Number 1: Number 2: Sum=7",
                               "Enter the 1st: 2nd number: 7",
                               "Enter a number (1-100)\nTotal 7 coins",
                               "Welcome to the adder!\n=====\na? b? $7\nGoodbye",
                               "3 + 4 = 7",
                               "3+4=7",
                               "Enter: 3 plus 4 is 7",
                               "The sum of 3 and 4 is: 7",
                               "a: 3\nb: 4\n7",
                               "You entered 3 and 4\nSum: 7",
                               "No. of coins: 7",
                               "7 is the sum",
                               "7\nAgain (yes or no, 1 or 0)? ",
                               "Größe: 7",
                               "Adding...7",
                               "Sum --> 7"})
        EXPECT_TRUE(passes_with_prompts("3 4", "7", output)) << output;
    EXPECT_TRUE(passes_with_prompts("3 4", "7 12", "Sum: 7, product: 12"));
    EXPECT_TRUE(passes_with_prompts("7 0", "7 0", "Sum: 7 Product = 0"));
    EXPECT_TRUE(passes_with_prompts("5", "120", "n: 5! = 120"));
    EXPECT_TRUE(passes_with_prompts("", "-7", "The result is -7."));
    EXPECT_TRUE(passes_with_prompts("", "0.000333", "Mean: 3.33e-04.", {"float_tolerance", "1e-6"}));
    EXPECT_FALSE(passes_with_prompts("", "0.000333", "Mean: 3.4e-04.", {"float_tolerance", "1e-6"}));
}

TEST_F(Prompts, RefusesAnyOtherNumber) {
    for (const char* output : {"Sum: -7",
                               "Sum: 17",
                               "Sum: 7.5",
                               "Sum: 7.0",
                               "Sum: .7",
                               "7,5",
                               "7/2",
                               "1,007",
                               "12:7",
                               "7e3",
                               "Sum: - 7",
                               "-$7",
                               "\u22127",
                               "minus 7",
                               "Sum is not 7",
                               "Sum isn't 7",
                               "Sum != 7",
                               "Sum < 7",
                               "5 6 7 8",
                               "6\n7",
                               "6 or 7",
                               "Sum: 6\nSum: 7",
                               "Sum: 6 Sum: 7",
                               "6 is 7",
                               "6? 7",
                               "7 7",
                               "Enter 7 numbers: ",
                               "Fizz\n7",
                               "impossible 7",
                               "3 4 7",
                               "Is it 7? 8",
                               "",
                               "No solution\n7",
                               "Enter a number 6 coins\n7 coins"})
        EXPECT_FALSE(passes_with_prompts("3 4", "7", output)) << output;
}

TEST_F(Prompts, RepeatingTheInputIsNoAnswer) {
    for (const char* answer : {"3", "9", "4", "3 4", ""}) {
        for (const char* output : {"3 9 4", "n: 3\nn: 9\nn: 4", "3 is largest\n9 is largest\n4 is largest"})
            EXPECT_FALSE(passes_with_prompts("3 9 4", answer, output)) << answer << " by " << output;
    }
    EXPECT_FALSE(passes_with_prompts("3", "2 1", "Enter n: 3\n2\n1"));
    EXPECT_FALSE(passes_with_prompts("3", "2 1", "Enter n: Count: 3\nCount: 2\nCount: 1"));
    EXPECT_TRUE(passes_with_prompts("3", "2 1", "Enter n: 3\nCountdown: 2 1"));
    EXPECT_FALSE(passes_with_prompts("3", "Fizz", "Enter n: 3\nFizz"));
}

TEST_F(Prompts, WordsMustBeAllThatFollowsTheLabel) {
    for (const char* output :
         {"Enter n: prime", "Enter n: 7 is prime.", "Is 7 prime or not? Prime!",
          "Welcome to the prime test\nEnter 1 number\nprime\nBye", "n: 7\nResult: prime"})
        EXPECT_TRUE(passes_with_prompts("7", "prime", output)) << output;
    for (const char* output :
         {"n: not prime", "7 is not prime", "7 isn't prime", "non-prime", "8 is prime", "prime\nnot prime",
          "It is composite\nIt is prime", "composite prime", "It is false that 7 is prime", "Is it prime? ",
          "primes", "not: prime", "Enter a number not prime\nprime"})
        EXPECT_FALSE(passes_with_prompts("7", "prime", output)) << output;
    for (const char* output : {"yes no", "yes\nno", "A: yes\nA: no", "A: yes, B: no", "yes? no", "yes/no"}) {
        EXPECT_FALSE(passes_with_prompts("7", "yes", output)) << output;
        EXPECT_FALSE(passes_with_prompts("7", "no", output)) << output;
    }
    EXPECT_TRUE(passes_with_prompts("8", "not prime", "Enter n: 8 is not prime"));
    EXPECT_TRUE(passes_with_prompts("", "Case 1: yes\nCase 2: no", "n: Case 1: yes\nn: Case 2: no"));
    EXPECT_FALSE(passes_with_prompts("", "Case 1: yes", "n: Case 2: yes"));
    EXPECT_TRUE(passes_with_prompts("2", " #\n##", "Height:  #\n##"));
    EXPECT_TRUE(passes_with_prompts("", "", "Enter n: "));
    EXPECT_FALSE(passes_with_prompts("", "Welcome", "Goodbye\nWelcome"));
    EXPECT_FALSE(passes_with_prompts("", "yes", "A: Yes", {"case_sensitive"}));
}

TEST_F(Prompts, TheReportGivesTheLineThatAcceptsThem) {
    files.write("in/ann.py", prompting_sum);
    files.write("in/bob.py", "input('Enter 2 numbers: ')\nprint('The sum is 3 or -1.')\n");
    files.write("hw.yaml", "problems: [add]\n");
    const auto advice = AllOf(HasSubstr("1 of 2 students fails tests only because of prompts"),
                              HasSubstr("ignore_prompts: true"));
    EXPECT_THAT(grade("hw.yaml").err, advice);
    EXPECT_THAT(files.read("out/index.html"), advice);
    EXPECT_THAT(rows(), ElementsAre("ann,ann,0,0,,", "bob,bob,0,0,,"));

    files.write("hw.yaml", "problems: [add]\nignore_prompts: true\n");
    EXPECT_THAT(grade("hw.yaml").err, Not(HasSubstr("prompts")));
    EXPECT_THAT(rows(), ElementsAre("ann,ann,100,100,,", "bob,bob,0,0,,"));
    files.write("hw.yaml", "problems: [{package: add, ignore_prompts: false}]\nignore_prompts: true\n");
    EXPECT_THAT(grade("hw.yaml").err, Not(HasSubstr("prompts")));
    EXPECT_THAT(rows(), ElementsAre("ann,ann,0,0,,", "bob,bob,0,0,,"));
}

TEST_F(Prompts, TheFlagIsNeverDroppedSilently) {
    files.write("a.py", prompting_sum);
    EXPECT_THAT(grader({"judge", "add", "a.py", "--ignore-prompts"}), ExitsWith(0));
    EXPECT_THAT(grader({"judge", "add", "a.py", "--ignore-prompts", "--checker", "a.py"}).err,
                HasSubstr("prompts cannot be ignored"));
    files.write("add/data/secret/test_group.yaml", "output_validator_args: [ignore_prompts]\n");
    EXPECT_THAT(grader({"judge", "add", "a.py", "--tests", "secret"}), ExitsWith(0));
    const Finished exported = grader({"export", "add", "--format", "2025-09", "--output", "add.zip"});
    EXPECT_THAT(exported, ExitsWith(1));
    EXPECT_THAT(exported.err, HasSubstr("cannot express ignore_prompts"));
}

}  // namespace grader::testing
