#include "judge/fault_reports.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::judge {
namespace {

using ReportLines = std::span<const std::string_view>;

constexpr std::size_t longest_traceback = 30;

struct FaultKind {
    std::string_view sign;
    std::string_view words;
};

constexpr std::string_view out_of_bounds = "out-of-bounds access";
constexpr std::string_view integer_overflow = "signed integer overflow";
constexpr std::string_view bad_shift = "a shift by too many bits, or of a negative number";
constexpr std::string_view zero_divisor = "division by zero";
constexpr std::string_view empty_container = "use of an element of an empty container";

/// The first entry whose sign occurs in the report gives the fault's kind.
constexpr auto sanitizer_kinds = std::to_array<FaultKind>({
    {"integer overflow", integer_overflow},
    {"negation of", integer_overflow},
    {"out of bounds", out_of_bounds},
    {"-buffer-", out_of_bounds},
    {"insufficient space", out_of_bounds},
    {"size()' failed", out_of_bounds},
    {"std::out_of_range", out_of_bounds},
    {"empty()' failed", empty_container},
    {"division by zero", zero_divisor},
    {"null pointer", "use of a null pointer"},
    {"shift", bad_shift},
    {"use-after-free", "use of memory after it was freed"},
    {"double-free", "memory freed twice"},
    {"stack-use-after", "use of a variable that no longer exists"},
    {"stack-overflow", "recursion too deep, or a local array too large"},
    {"without returning a value", "a function ends without returning a value"},
    {"variable length array", "an array whose size is not positive"},
    {"not a valid value", "use of a variable that has no value yet"},
    {"Assertion", "a failed assertion"},
    {"terminate called", "an uncaught exception"},
    {"SEGV", "invalid memory access"},
    {"FPE", zero_divisor},
    {"ABRT", "a call of abort()"},
    {"", "undefined behaviour"},
});

constexpr auto exception_kinds = std::to_array<FaultKind>({
    {"IndexError", "IndexError (an index out of range)"},
    {"KeyError", "KeyError (a key that is not there)"},
    {"ValueError", "ValueError (an unsuitable value)"},
    {"EOFError", "EOFError (reading past the end of the input)"},
    {"ZeroDivisionError", "ZeroDivisionError (division by zero)"},
    {"RecursionError", "RecursionError (recursion too deep)"},
    {"TypeError", "TypeError (a value of the wrong type)"},
    {"NameError", "NameError (a name that is not defined)"},
    {"UnboundLocalError", "UnboundLocalError (a variable that has no value yet)"},
    {"AttributeError", "AttributeError (an attribute that is not there)"},
    {"OverflowError", "OverflowError (a number too large)"},
    {"ModuleNotFoundError", "ModuleNotFoundError (a module that is not installed)"},
    {"FileNotFoundError", "FileNotFoundError (a file that is not there)"},
    {"AssertionError", "AssertionError (a failed assertion)"},
    {"IndexOutOfBoundsException", "IndexOutOfBoundsException (an index out of range)"},
    {"NullPointerException", "NullPointerException (use of null)"},
    {"ArithmeticException", "ArithmeticException (such as division by zero)"},
    {"NumberFormatException",
     "NumberFormatException (text that is no number, or one too large for its type)"},
    {"InputMismatchException", "InputMismatchException (input of another type, or too large for this one)"},
    {"NoSuchElementException", "NoSuchElementException (reading past the end)"},
    {"NegativeArraySizeException", "NegativeArraySizeException (an array of negative size)"},
    {"StackOverflowError", "StackOverflowError (recursion too deep)"},
    {"", "an uncaught exception"},
});

std::string kind_in(std::string_view text, std::span<const FaultKind> kinds) {
    return std::string(
        std::ranges::find_if(kinds, [&](const FaultKind& kind) { return contains(text, kind.sign); })->words);
}

/// Returns the source line that a stack frame names, as "main.c:12" does. `link` is the separator between the
/// file's name and the line number.
std::optional<problem::Fault> place_in(std::string_view frame, std::string_view link, const Files& sources) {
    std::optional<problem::Fault> best;
    for (const File& source : sources) {
        // A JVM frame names the file without its folder.
        const std::string name =
            trim(frame).starts_with("at ") ? fs::path(source.name).filename().string() : source.name;
        const std::size_t at = frame.rfind(name + std::string(link));
        if (at == std::string_view::npos || (at > 0 && !contains("/( \"", frame.substr(at - 1, 1)))) continue;
        const std::string_view digits = frame.substr(at + name.size() + link.size());
        std::size_t line = 0;
        std::from_chars(digits.begin(), digits.end(), line);
        const std::vector<std::string_view> lines = split_lines(source.content);
        if (line == 0 || line > lines.size() || (best && best->file.size() >= source.name.size())) continue;
        best = problem::Fault{
            .file = source.name, .line = line, .source_line = abridged(trim(lines[line - 1]), 200)};
    }
    return best;
}

std::optional<problem::Fault> first_own_place(const auto& frames, std::string_view link,
                                              const Files& sources) {
    for (const std::string_view frame : frames) {
        // Library frames are skipped, because a library's file may have the same name as one of the
        // program's.
        if (contains(frame, "/usr/") || contains(frame, "/lib/python") || contains(frame, "java.base/"))
            continue;
        if (std::optional<problem::Fault> fault = place_in(frame, link, sources)) return fault;
    }
    return std::nullopt;
}

/// Returns the last line that holds one of the `signs`, and all the lines after it.
ReportLines from_last(ReportLines lines, std::initializer_list<std::string_view> signs) {
    for (std::size_t at = lines.size(); at-- > 0;) {
        if (std::ranges::any_of(signs, [&](std::string_view sign) { return contains(lines[at], sign); }))
            return lines.subspan(at);
    }
    return {};
}

/// Returns a sanitizer's message without its addresses, which change from run to run and tell a reader
/// nothing.
std::string finding_in(std::string_view line) {
    for (const std::string_view lead :
         {"runtime error: ", "AddressSanitizer: ", "is located ", "Assertion "}) {
        if (const std::size_t at = line.find(lead); at != std::string_view::npos)
            line.remove_prefix(lead.ends_with(": ") ? at + lead.size() : at);
    }
    for (const std::string_view tail : {" on address", " on unknown address", " [0x", " defined in", " (0x"})
        line = line.substr(0, line.find(tail));
    return abridged(trim(line), 300);
}

}  // namespace

std::optional<problem::Fault> first_place_among(std::span<const std::string> frames, const Files& sources) {
    return first_own_place(frames, ":", sources);
}

std::string kind_of_exception(std::string_view name) {
    return kind_in(name, exception_kinds);
}

std::optional<problem::Fault> read_sanitizer_report(std::string_view errors, const Files& sources) {
    const std::vector<std::string_view> lines = split_lines(errors);
    const ReportLines report = from_last(lines, {": runtime error: ", "ERROR: AddressSanitizer: "});
    // Only the first stack trace is searched. The later ones show where the memory was allocated or freed.
    std::optional<problem::Fault> fault =
        first_own_place(ReportLines(report.begin(), std::ranges::find(report, "")), ":", sources);
    if (!fault) return std::nullopt;
    fault->details = finding_in(report.front());
    const ReportLines cause = from_last(lines, {"Assertion ", "terminate called"});
    if (fault->details == "ABRT" && !cause.empty()) {
        fault->details = finding_in(cause.front());
        if (cause.size() > 1 && contains(cause[1], "what():")) fault->details += "\n" + finding_in(cause[1]);
    }
    fault->kind = kind_in(fault->details, sanitizer_kinds);
    // The standard library's assertion message is replaced, because it names only its internal variables.
    if (contains(fault->details, "size()' failed"))
        fault->details = "the index is negative, or not below the container's size";
    if (const ReportLines extent = from_last(report, {" is located "});
        !extent.empty() && contains(extent.front(), " bytes "))
        fault->details += ": the address " + finding_in(extent.front());
    return fault;
}

std::optional<problem::Fault> read_traceback(std::string_view errors, const Files& sources) {
    const std::vector<std::string_view> lines = split_lines(errors);
    const ReportLines report =
        from_last(lines, {"Traceback (most recent call last)", "Exception in thread "});
    if (report.empty()) return std::nullopt;
    const bool is_python = contains(report.front(), "Traceback");
    std::optional<problem::Fault> fault =
        is_python ? first_own_place(std::vector(report.rbegin(), report.rend()), "\", line ", sources)
                  : first_own_place(report, ":", sources);
    if (!fault) return std::nullopt;
    const auto is_frame = [](std::string_view line) { return line.empty() || is_space(line.front()); };
    const auto python_error = std::find_if_not(report.begin() + 1, report.end(), is_frame);
    fault->kind =
        kind_in(is_python && python_error != report.end() ? *python_error : report.front(), exception_kinds);
    const std::string_view text =
        errors.substr(static_cast<std::size_t>(report.front().data() - errors.data()));
    fault->details = is_python ? last_lines(text, longest_traceback) : first_lines(text, longest_traceback);
    return fault;
}

}  // namespace grader::judge
