#include <fmt/core.h>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "problem/compare/compare.hpp"
#include "problem/compare/prompts.hpp"

namespace grader::problem {
namespace {

Rational read_tolerance(const std::string& flag, const std::string& word, const std::string& origin) {
    const std::optional<Rational> value = Rational::parse(word);
    if (!value || *value < 0)
        throw InputError(origin, flag + " needs a number that is not negative",
                         fmt::format("write \"{} 1e-6\"", flag));
    return *value;
}

void refuse_contradictions(const CompareOptions& options, const std::string& origin) {
    if (!options.space_change_sensitive || (!options.ignores_prompts && options.lines == LineRule::none))
        return;
    throw InputError(origin,
                     fmt::format("{} cannot be combined with space_change_sensitive",
                                 options.ignores_prompts ? ignore_prompts_flag : by_lines_flag),
                     "drop one of them");
}

}  // namespace

CompareOptions CompareOptions::parse(std::span<const std::string> flags, const std::string& origin) {
    static const std::vector<std::string> known = {
        "case_sensitive",           "space_change_sensitive", "float_tolerance", "float_absolute_tolerance",
        "float_relative_tolerance", ignore_prompts_flag,      by_lines_flag};
    CompareOptions options;
    std::optional<Rational> absolute;
    std::optional<Rational> relative;
    for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
        const std::string& name = *flag;
        const auto next_word = [&] { return ++flag == flags.end() ? std::string() : *flag; };
        if (std::ranges::find(known, name) == known.end()) {
            throw InputError(origin, "unknown comparison flag " + in_quotes(name), suggestion(name, known));
        }
        if (name == "case_sensitive") options.case_sensitive = true;
        if (name == "space_change_sensitive") options.space_change_sensitive = true;
        if (name == ignore_prompts_flag) options.ignores_prompts = true;
        if (name == by_lines_flag) options.lines = line_rule_called(next_word(), origin);
        if (!name.starts_with("float_")) continue;

        const Rational value = read_tolerance(name, next_word(), origin);
        const bool sets_absolute = name != "float_relative_tolerance";
        const bool sets_relative = name != "float_absolute_tolerance";
        if ((sets_absolute && absolute) || (sets_relative && relative)) {
            throw InputError(origin, name + " sets a tolerance that is set already",
                             "give float_tolerance alone, or each of the other two at most once");
        }
        if (sets_absolute) absolute = value;
        if (sets_relative) relative = value;
    }
    refuse_contradictions(options, origin);
    if (absolute || relative) options.tolerance = Tolerance(absolute.value_or(0), relative.value_or(0));
    return options;
}

}  // namespace grader::problem
