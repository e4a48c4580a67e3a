#include "support/made_up_class.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/text.hpp"
#include "runner/language/tokens.hpp"
#include "support/made_up_logic.hpp"

namespace grader::testing {
namespace {

/// A MadeUpTypist turns a solution's logic into source files. It chooses the names, layout, comments and
/// order of functions, which are all that a lazy copier changes.
class MadeUpTypist {
public:
    explicit MadeUpTypist(const MadeUpSolution& solution) : solution_(solution), dice_(~solution.look) {
        dice_.shuffle(free_names_);
    }

    Files type(std::vector<MadeUpFunction> helpers) {
        for (unsigned count = 0; count < solution_.dead_statements; ++count)
            add_dead_statement(helpers, count);
        const MadeUpFunction main = std::move(helpers.back());
        helpers.pop_back();
        for (unsigned count = 0; count < solution_.dead_functions; ++count)
            helpers.push_back(dead_function(count));
        dice_.shuffle(helpers);
        std::string declarations;
        std::string definitions;
        for (const MadeUpFunction& helper : helpers) {
            if (solution_.language <= MadeUpLanguage::cpp) declarations += named(helper.front().text) + ";\n";
            definitions += "\n" + typed(helper);
        }
        const std::string own = "\n" + typed(main);
        if (solution_.is_split) {
            return {file("Main", "Parts", declarations + own), file("Parts", "", declarations + definitions)};
        }
        return {file("Main", "", declarations + (dice_.chance(50) ? definitions + own : own + definitions))};
    }

private:
    bool is_python() const { return solution_.language == MadeUpLanguage::python; }

    void add_dead_statement(std::vector<MadeUpFunction>& functions, unsigned number) {
        MadeUpFunction& function = functions[dice_.below(functions.size())];
        const std::size_t at = 1 + dice_.below(function.size() - 1);
        if (function[at].text == "else") return;
        const std::string text =
            fmt::format("{}$idle{} = {}", is_python() ? "" : "int ", number, dice_.below(9));
        function.insert(function.begin() + static_cast<std::ptrdiff_t>(at), {function[at].depth, text});
    }

    MadeUpFunction dead_function(unsigned number) {
        const char* start = is_python()                                  ? "def"
                            : solution_.language == MadeUpLanguage::java ? "static int"
                                                                         : "int";
        MadeUpFunction function = {
            {0, fmt::format("{0} $dead{1}({2}$p, {2}$r)", start, number, is_python() ? "" : "int ")}};
        const std::array operands = {"$p", "$r", "1", "2", "17"};
        for (int line = 0; line < 5; ++line) {
            std::string text = std::string(operands.at(dice_.below(2))) + " = $p";
            for (std::size_t terms = 1 + dice_.below(3); terms > 0; --terms) {
                text += {' ', "+-*^&"[dice_.below(5)], ' '};
                text += operands.at(dice_.below(operands.size()));
            }
            function.push_back({1, text});
        }
        function.push_back({1, "return $p"});
        return function;
    }

    /// Replaces each placeholder, such as "$sum", by the name that this typist uses for it.
    std::string named(std::string_view text) {
        std::string result;
        for (std::size_t at = text.find('$'); at != std::string_view::npos; at = text.find('$')) {
            const std::string role(text.substr(at, runner::word_length(text.substr(at))));
            if (!names_.contains(role)) {
                const bool invents = !free_names_.empty() && dice_.chance(inventiveness_);
                names_[role] = invents ? free_names_.back() : role.substr(1) + (role == "$sum" ? "s" : "");
                if (invents) free_names_.pop_back();
            }
            result.append(text.substr(0, at)).append(names_[role]);
            text.remove_prefix(at + role.size());
        }
        result += text;
        if (!is_cramped_) return result;
        for (const std::string mark : {"=", "==", "<", ">", "+", "+=", "*", "%"})
            result = replace_all(result, " " + mark + " ", mark);
        return replace_all(result, ", ", ",");
    }

    std::string margin(std::size_t depth) const {
        std::string text;
        for (depth += solution_.language == MadeUpLanguage::java ? 1 : 0; depth > 0; --depth) text += indent_;
        return text;
    }

    std::string comment(std::size_t depth) {
        const std::array remarks = {"go through the numbers", "don't forget this case",
                                    "TODO: if (slow) { fix; }", "keep the \"best\" so far",
                                    "as in the lecture"};
        if (!dice_.chance(talkativeness_)) return "";
        const char* remark = remarks.at(dice_.below(remarks.size()));
        if (is_python()) return fmt::format("{}# {}\n", margin(depth), remark);
        return margin(depth) +
               (dice_.chance(70) ? fmt::format("// {}\n", remark) : fmt::format("/* {} */\n", remark));
    }

    /// Returns the source of the line at `at` and of the block that it opens, and moves `at` past both.
    std::string statement(const MadeUpFunction& lines, std::size_t& at) {
        const MadeUpLine& line = lines[at++];
        std::string text = comment(line.depth);
        text += margin(line.depth) + named(line.text);
        const std::size_t first = at;
        std::string block;
        while (at < lines.size() && lines[at].depth > line.depth) block += statement(lines, at);
        if (block.empty()) return text + (is_python() ? "\n" : ";\n");
        const bool is_terse = is_terse_ && line.depth > 0 && at == first + 1;
        if (is_terse && std::ranges::count(block, '\n') == 1)
            return text + (is_python() ? ": " : " ") + std::string(trim(block)) + "\n";
        if (is_python()) return text + ":\n" + block;
        return text + (drops_braces_down_ ? "\n" + margin(line.depth) : " ") + "{\n" + block +
               margin(line.depth) + "}\n";
    }

    std::string typed(const MadeUpFunction& function) {
        std::size_t at = 0;
        return statement(function, at);
    }

    File file(const std::string& name, const std::string& uses, const std::string& code) {
        switch (solution_.language) {
            case MadeUpLanguage::c:
                return {name + ".c", false, "#include <stdio.h>\n#include <stdlib.h>\n\n" + code};
            case MadeUpLanguage::cpp:
                return {name + ".cpp", false,
                        (dice_.chance(50) ? "#include <bits/stdc++.h>"
                                          : "#include <iostream>\n#include <vector>") +
                            ("\nusing namespace std;\n\n" + code)};
            case MadeUpLanguage::java:
                return {name + ".java", false,
                        fmt::format("import java.util.*;\n\npublic class {}{} {{{}}}\n", name,
                                    uses.empty() ? "" : " extends " + uses, code)};
            case MadeUpLanguage::python: break;
        }
        return {name + ".py", false,
                (uses.empty() ? "" : "from " + uses + " import *\n") + code +
                    (name == "Main" ? named("\n$main()\n") : "")};
    }

    MadeUpSolution solution_;
    MadeUpDice dice_;
    /// A placeholder may get one of these unused names. Some are also names in the standard libraries.
    std::vector<std::string> free_names_ = split_words(
        "count size index total result value temp k m t u w y z ans res cur cnt num item acc data check calc "
        "solve "
        "helper get process first second length next tally amount number current");
    std::map<std::string, std::string> names_;
    std::size_t inventiveness_ = 30 + dice_.below(70);
    std::size_t talkativeness_ = dice_.below(25);
    std::string indent_ = std::array{"    ", "  ", "\t"}.at(dice_.below(3));
    bool is_cramped_ = dice_.chance(30);
    bool is_terse_ = dice_.chance(40);
    bool drops_braces_down_ = dice_.chance(30);
};

}  // namespace

Files made_up_files(const MadeUpSolution& solution) {
    return MadeUpTypist(solution).type(made_up_logic(solution));
}

MadeUpClass made_up_class(std::size_t size, std::size_t copies, const std::vector<MadeUpLanguage>& languages,
                          unsigned seed) {
    MadeUpClass made;
    for (std::size_t index = 0; index < size; ++index) {
        const bool is_copy = index + copies >= size;
        const std::size_t source = is_copy ? index + copies - size : index;
        if (is_copy) made.planted.emplace_back(source, index);
        const unsigned start = seed * 1'000'000;
        made.documents.push_back({fmt::format("s{:04}", index), fmt::format("Student {}", index),
                                  made_up_files({.language = languages[source % languages.size()],
                                                 .author = start + static_cast<unsigned>(source),
                                                 .look = start + static_cast<unsigned>(index)})});
    }
    return made;
}

}  // namespace grader::testing
