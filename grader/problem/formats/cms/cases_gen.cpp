// This file reads task-maker's gen/cases.gen.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/display.hpp"
#include "problem/formats/cms/test_lists.hpp"

namespace grader::problem {
namespace {

using CaseVariables = std::map<std::string, std::string>;

/// A Constraint is a chain of comparisons, such as "1 <= $N < $M".
class Constraint {
public:
    Constraint(std::string_view text, const LineReader& lines) : text_(text) {
        for (std::size_t at = 0; at != std::string_view::npos;) {
            const std::size_t start = text.find_first_of("<>=", at);
            operands_.emplace_back(trim(text.substr(at, start - at)));
            at = text.find_first_not_of("<>=", start);
            if (start != std::string_view::npos) signs_.emplace_back(text.substr(start, at - start));
        }
        const auto is_operand = [](const std::string& word) {
            return word.starts_with('$') || Rational::parse(word);
        };
        const auto is_sign = [](const std::string& sign) {
            return contains(" < <= > >= = ", " " + sign + " ");
        };
        if (signs_.empty() || signs_.size() + 1 != operands_.size() ||
            !std::ranges::all_of(operands_, is_operand) || !std::ranges::all_of(signs_, is_sign))
            lines.fail("this is no constraint", "write one like 1 <= $N <= 1000");
    }

    const std::string& text() const { return text_; }

    /// A comparison with a variable that has no number is not checked.
    bool is_broken_by(const CaseVariables& variables) const {
        const auto value_of = [&](const std::string& word) {
            if (!word.starts_with('$')) return Rational::parse(word);
            const auto found = variables.find(word.substr(1));
            return found == variables.end() ? std::nullopt : Rational::parse(found->second);
        };
        for (std::size_t index = 0; index < signs_.size(); ++index) {
            const std::optional<Rational> left = value_of(operands_[index]);
            const std::optional<Rational> right = value_of(operands_[index + 1]);
            if (!left || !right) return false;
            if (!contains(signs_[index], *left < *right ? "<" : *left > *right ? ">" : "=")) return true;
        }
        return false;
    }

private:
    std::string text_;
    Words operands_;
    Words signs_;
};

class CasesGenReader {
public:
    explicit CasesGenReader(CmsTestList& list) : list_(list), lines_(list.root() / "gen/cases.gen") {}

    void read() {
        lines_.each_line([&](std::string_view line) {
            line = trim(line.substr(0, line.find('#')));
            if (line.starts_with(':')) {
                read_command(trim(line.substr(1)));
            } else if (!line.empty()) {
                add_test(current_generator_, line);
            }
        });
    }

private:
    /// A generator's `parameters` name its arguments, and a validator's are its arguments.
    struct Declared {
        fs::path file;
        Words parameters;
    };
    struct Registry {
        const char* kind;
        std::map<std::string, Declared> by_name{};
        std::string default_name{};
    };

    void read_command(std::string_view line) {
        const auto [command, rest] = split_first_word(line);
        const Words words = split_words(rest);
        if (command == "GEN" || command == "VAL")
            return read_program(command == "GEN" ? generators_ : validators_, words);
        if (command == "SUBTASK") return start_subtask(words);
        if (command == "CONSTRAINT") {
            constraints_.emplace_back(rest, lines_);
            if (list_.task().subtasks.empty()) ++common_constraints_;
            return;
        }
        require_subtask();
        if (command == "STDEP") return list_.add_dependencies(words, lines_.number());
        if (command == "RUN") return add_test(split_first_word(rest).first, split_first_word(rest).second);
        if (command != "COPY")
            lines_.fail(
                in_quotes(command) + " is no command",
                suggestion(command, Words{"GEN", "VAL", "CONSTRAINT", "SUBTASK", "STDEP", "COPY", "RUN"}));
        list_.add_copied(lines_.file_in(list_.root(), rest), lines_.number());
    }

    static std::pair<std::string, std::string_view> split_first_word(std::string_view text) {
        const std::size_t end = std::min(text.find_first_of(" \t"), text.size());
        return {std::string(text.substr(0, end)), trim(text.substr(end))};
    }

    void require_subtask() const {
        if (list_.task().subtasks.empty())
            lines_.fail("this line belongs to no subtask", "put it after a \": SUBTASK\" line");
    }

    const Declared& declared(const Registry& registry, const std::string& name) const {
        const auto found = registry.by_name.find(name);
        if (found == registry.by_name.end())
            lines_.fail(fmt::format("there is no {} {}", registry.kind, in_quotes(name)),
                        "declare it above this line");
        return found->second;
    }

    /// A name alone chooses a program for the current subtask, and a name with a path declares one.
    void read_program(Registry& registry, const Words& words) {
        if (words.empty()) lines_.fail(fmt::format("this line names no {}", registry.kind));
        if (words.size() == 1) {
            require_subtask();
            declared(registry, words[0]);
            if (&registry == &validators_) return use_validator(words[0]);
            current_generator_ = words[0];
            return;
        }
        if (!registry.by_name
                 .emplace(words[0],
                          Declared{lines_.file_in(list_.root(), words[1]), {words.begin() + 2, words.end()}})
                 .second)
            lines_.fail(fmt::format("there are two {}s called {}", registry.kind, in_quotes(words[0])),
                        "rename one");
        if (registry.default_name.empty() || words[0] == "default") registry.default_name = words[0];
    }

    void start_subtask(const Words& words) {
        list_.add_subtask(words.empty() ? "" : join(std::span(words).subspan(1), ""),
                          points_in_line(words.empty() ? "" : words[0], lines_));
        constraints_.erase(constraints_.begin() + common_constraints_, constraints_.end());
        current_generator_ = generators_.default_name;
        if (!validators_.default_name.empty()) use_validator(validators_.default_name);
    }

    CaseVariables subtask_variables() const {
        const std::vector<Subtask>& subtasks = list_.task().subtasks;
        return {{"INPUT", validated_file},
                {"ST_NUM", std::to_string(subtasks.size() - 1)},
                {"ST_NAME", subtasks.back().name}};
    }

    void use_validator(const std::string& name) {
        const Declared& validator = declared(validators_, name);
        const CaseVariables variables = subtask_variables();
        Words arguments = validator.parameters.empty() ? Words{"INPUT", "ST_NUM"} : validator.parameters;
        for (std::string& argument : arguments) {
            const auto found = variables.find(argument.substr(argument.starts_with('$') ? 1 : 0));
            if (found == variables.end())
                lines_.fail("the validator's argument " + in_quotes(argument) + " is unknown",
                            "use $INPUT, $ST_NUM or $ST_NAME");
            argument = found->second;
        }
        list_.set_validator(validator.file, std::move(arguments));
    }

    void add_test(const std::string& generator_name, std::string_view command) {
        require_subtask();
        const Declared& generator =
            declared(generators_, generator_name.empty() ? "default" : generator_name);
        Words arguments = split_command(command);
        CaseVariables variables = subtask_variables();
        for (std::size_t index = 0; index < std::min(arguments.size(), generator.parameters.size()); ++index)
            variables[generator.parameters[index]] = arguments[index];
        for (const Constraint& constraint : constraints_) {
            if (constraint.is_broken_by(variables))
                lines_.fail("this test breaks the constraint " + in_quotes(constraint.text()),
                            "change its arguments");
        }
        list_.add_generated(generator.file, std::move(arguments), lines_.number());
    }

    CmsTestList& list_;
    LineReader lines_;
    Registry generators_{"generator"};
    Registry validators_{"validator"};
    std::string current_generator_;
    /// The constraints that hold for all subtasks come first, and those of the current subtask follow.
    std::vector<Constraint> constraints_;
    std::ptrdiff_t common_constraints_ = 0;
};

}  // namespace

void read_cases_gen(CmsTestList& list) {
    CasesGenReader(list).read();
}

}  // namespace grader::problem
