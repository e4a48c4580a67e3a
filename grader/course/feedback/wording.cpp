#include "course/feedback/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "problem/compare/prompts.hpp"

namespace grader::course {
namespace {

using problem::Verdict;

struct FaultTip {
    /// This is a part of a fault's kind.
    std::string_view sign;
    std::string_view tip;
};

constexpr auto fault_tips = std::to_array<FaultTip>({
    {"integer overflow",
     "A number there grows too large for its type. Try a larger type, such as long long."},
    {"out-of-bounds",
     "An index there is too small or too large. With n elements, it must be from 0 to n - 1."},
    {"index out of range",
     "An index there is too small or too large. With n elements, the last index is n - 1."},
    {"division by zero", "Handle the case in which the divisor is 0 before you divide."},
    {"recursion too deep", "Check that each call comes closer to the case that ends the recursion."},
    {"reading past the end",
     "Your code reads more than there is. Compare what it reads with the task's input."},
    {"an unsuitable value",
     "Print the value just before that line. If it was read as input, check which values share a line."},
    {"never freed", "Free the memory that is allocated there once your program no longer needs it."},
    {"not defined", "Check the name's spelling, and that it gets its value before that line."},
});

/// Returns what to do about the marked line of the first test with this verdict that has one, or an empty
/// string if none has.
std::string advice_on_line(Verdict verdict, const ShownTask& shown) {
    for (const ShownTest& test : shown.tests) {
        const std::optional<ShownFault>& fault =
            shown.fault && shown.fault->test_label == test.label ? shown.fault : test.fault;
        if (test.verdict != verdict || !fault) continue;
        const auto* known = std::ranges::find_if(
            fault_tips, [&](const FaultTip& tip) { return contains(fault->kind, tip.sign); });
        if (known != fault_tips.end()) return fmt::format("look at {}. {}", fault->place, known->tip);
        // A failed assertion is better explained by what was expected.
        if (verdict == Verdict::WA && test.is_shown_in_full) return "";
        return fmt::format("look at {}, and ask which values its variables can have there.", fault->place);
    }
    return "";
}

std::string advice_on_wrong_result(bool is_explained) {
    if (is_explained)
        return "Wrong result: compare what was expected with what your code gave in the first such test. Run "
               "that case yourself, and print your variables until you see where they go wrong.";
    return "Wrong result: the hidden tests try cases that the examples do not. Read the task again, and try "
           "the smallest and the largest values that it allows, and special ones such as zero or negative "
           "numbers.";
}

std::string advice_on_crash(bool is_explained) {
    return fmt::format(
        "Crashed: {} Common causes are an index past the end, a division by zero, input that is read in the "
        "wrong form, and an exit status other than 0.",
        is_explained ? "read the error message, and run that case yourself."
                     : "try your code on the smallest and the largest cases that the task allows.");
}

std::string advice_on(Verdict verdict, const ShownTask& shown, const problem::Limits& limits) {
    const bool is_explained = std::ranges::any_of(
        shown.tests, [&](const ShownTest& test) { return test.verdict == verdict && test.is_shown_in_full; });
    const std::string on_line = advice_on_line(verdict, shown);
    switch (verdict) {
        case Verdict::WA:
            if (std::ranges::any_of(shown.tests, [](const ShownTest& test) {
                    return test.message.ends_with(problem::only_prompts_differ);
                }))
                return "Wrong result: print only the answer. A prompt or a label, such as the text in "
                       "input(\"Number: \"), counts as output.";
            return on_line.empty() ? advice_on_wrong_result(is_explained) : "Wrong result: " + on_line;
        case Verdict::RTE: return on_line.empty() ? advice_on_crash(is_explained) : "Crashed: " + on_line;
        case Verdict::TLE:
            return fmt::format(
                "Took too long: a test may take {}. Look for a loop that never ends, or a wait for input "
                "that never comes. If small cases pass, find a way with fewer steps.",
                format_time_limit(limits.time));
        case Verdict::MLE:
            return fmt::format(
                "Used too much memory: a test may use {}. Look for a list that keeps growing, an array that "
                "is far too large, or recursion that never ends.",
                format_size(limits.memory));
        case Verdict::OLE:
            return "Printed too much: look for a loop that prints without end, and remove what you print for "
                   "debugging.";
        default: return "";
    }
}

}  // namespace

std::string_view in_plain_words(Verdict verdict) {
    return std::array{"passed",           "wrong result", "took too long",    "used too much memory",
                      "printed too much", "crashed",      "does not compile", "could not be tested"}
        .at(static_cast<std::size_t>(verdict));
}

std::string out_of(const std::optional<Rational>& points, const std::optional<Rational>& worth) {
    if (!points) return "no score";
    return points->rounded(point_decimals).to_string() +
           (worth ? " of " + worth->rounded(point_decimals).to_string() : "");
}

std::string points_in_words(const std::optional<Rational>& points, const std::optional<Rational>& worth) {
    return out_of(points, worth) + (!points ? "" : worth.value_or(*points) == 1 ? " point" : " points");
}

std::string instead_of_points(const ShownTask& task) {
    return task.has_points_later ? "points come later" : "no score";
}

std::string points_in_words(const ShownTest& test) {
    if (!test.score) return "";
    return test.score->worth == 0 ? "worth no points"
                                  : points_in_words(test.score->points, test.score->worth);
}

Words advice_for(const ShownTask& shown, const problem::Limits& limits) {
    if (!shown.compile_errors.empty())
        return {
            "No test could run. Mend the first error, since the later ones often follow from it, and run "
            "your code before you hand it in."};
    Words advice;
    for (const Verdict verdict : {Verdict::RTE, Verdict::WA, Verdict::TLE, Verdict::MLE, Verdict::OLE}) {
        if (std::ranges::count(shown.tests, verdict, &ShownTest::verdict) > 0)
            advice.push_back(advice_on(verdict, shown, limits));
    }
    return advice;
}

}  // namespace grader::course
