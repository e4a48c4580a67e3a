#include "support/made_up_logic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "support/made_up_methods.hpp"

namespace grader::testing {
namespace {

/// A MadeUpAuthor writes the logic of one solution. The author has random habits, such as `i++` or `++i`, and
/// keeps to them in most of the solution.
class MadeUpAuthor {
public:
    MadeUpAuthor(MadeUpLanguage language, unsigned seed) : language_(language), dice_(seed) {}

    std::vector<MadeUpFunction> solve() {
        MadeUpFunction main = {
            {0, in_language("int main({|void})", "int main()",
                            "public static void main(String[] $args){| throws Exception}", "def $main()")}};
        write(main, reading(), "");
        const std::size_t liking_for_functions = 50 * dice_.below(3);
        for (const MadeUpPart& part : made_up_parts) {
            const std::string_view method = part.methods[dice_.favouring_first(part.methods.size())];
            if (!part.helpers.empty() && contains(method, std::string(part.helper_name) + "("))
                add_function(part.helper_name, typed("$v"),
                             part.helpers[dice_.favouring_first(part.helpers.size())]);
            if (dice_.chance(std::clamp<std::size_t>(liking_for_functions, 10, 90))) {
                add_function(part.name, parameters_, method);
                const std::string call = fmt::format("{}({})", part.name, passes_size_ ? "$a, $n" : "$a");
                write(main,
                      keeps_answers_ ? fmt::format("let {0}_is {1};give {0}_is", part.name, call)
                                     : "give " + call,
                      print_);
            } else {
                write(main, method, print_);
            }
        }
        if (language_ <= MadeUpLanguage::cpp && dice_.chance(75)) main.push_back({1, "return 0"});
        functions_.push_back(std::move(main));
        return std::move(functions_);
    }

private:
    bool is_python() const { return language_ == MadeUpLanguage::python; }
    std::string typed(const std::string& name) const { return is_python() ? name : "int " + name; }

    /// Replaces each "{a|b}" in `text` by one of its alternatives.
    std::string chosen(std::string_view text) {
        std::string result;
        for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
            const std::size_t close = text.find('}');
            const std::vector<std::string> options = split(text.substr(open + 1, close - open - 1), '|');
            result.append(text.substr(0, open)).append(options[dice_.favouring_first(options.size())]);
            text.remove_prefix(close + 1);
        }
        return result.append(text);
    }

    std::string in_language(const char* c, const char* cpp, const char* java, const char* python) {
        return chosen(std::array{c, cpp, java, python}.at(static_cast<std::size_t>(language_)));
    }

    std::string reading() {
        return in_language(
            R"(int $n{| = 0};scanf("%d", &$n);{int $a[1000]|int $a[$n]|int *$a = malloc($n * sizeof(int))};)"
            R"(for $i 0 $n;.scanf("%d", {&$a[$i]|$a + $i}))",
            "{|ios::sync_with_stdio(false);}int $n{| = 0};cin >> $n;{vector<int> $a($n);for $i 0 $n;.cin >> "
            "$a[$i]|"
            "vector<int> $a;for $i 0 $n;.int $x;.cin >> $x;.$a.push_back($x)|"
            "vector<int> $a($n);for (auto &$x : $a);.cin >> $x}",
            "Scanner $in = new Scanner(System.in);int $n = {$in.nextInt()|Integer.parseInt($in.next())};"
            "{int[] $a|int $a[]} = new int[$n];for $i 0 $n;.$a[$i] = $in.nextInt(){|;$in.close()}",
            "$n = int(input(){|.strip()});{$a = list(map(int, input().split()))|"
            "$a = [int($x) for $x in input().split()]|$a = [];for $x in "
            "input().split();.$a.append(int($x))}");
    }

    void add_function(std::string_view name, const std::string& parameters, std::string_view body) {
        const std::string start = is_python()                         ? "def"
                                  : language_ == MadeUpLanguage::java ? "static int"
                                                                      : "int";
        MadeUpFunction function = {{0, fmt::format("{} {}({})", start, name, parameters)}};
        if (!passes_size_ && parameters == parameters_ && contains(body, "$n"))
            write(function, "let $n " + size_, "");
        has_size_ = passes_size_ || contains(body, "$n");
        write(function, body, "return @");
        has_size_ = true;
        functions_.push_back(std::move(function));
    }

    std::string addition(const std::string& name, const std::string& amount) {
        if (amount == "1" && !is_python() && dice_.chance(85)) return replace_all(step_, "@", name);
        return spells_out_ != dice_.chance(10) ? fmt::format("{0} = {0} + {1}", name, amount)
                                               : name + " += " + amount;
    }

    std::string counting(const std::string& name, const std::string& from, const std::string& to) const {
        if (is_python())
            return fmt::format("for {} in range({}{})", name, from == "0" && !spells_out_ ? "" : from + ", ",
                               to);
        return fmt::format("for (int {0} = {1}; {0} < {2}; {3})", name, from, to,
                           replace_all(step_, "@", name));
    }

    std::string condition(const std::string& keyword, const std::string& test) const {
        if (is_python()) return keyword + " " + test;
        return fmt::format("{} ({})", keyword,
                           replace_all(replace_all(test, " and ", " && "), " or ", " || "));
    }

    /// Translates one line of the notation in made_up_methods.hpp into one or two lines of the solution's
    /// language. A second line belongs one level deeper. `giving` is the statement that "give" becomes, with
    /// "@" for the value.
    std::vector<std::string> translated(const std::string& line, const std::string& giving) {
        const std::vector<std::string> words = split(line, ' ');
        const std::string& verb = words.front();
        const auto from = [&](std::size_t word) { return join(std::span(words).subspan(word), " "); };
        if (verb == "let") return {typed(words[1]) + " = " + from(2)};
        if (verb == "add") return {addition(words[1], from(2))};
        if (verb == "give") return {replace_all(giving, "@", from(1))};
        if (verb == "if" || verb == "while") return {condition(verb, from(1))};
        if (verb == "for" && words.size() == 4 && words[2] != "in")
            return {counting(words[1], words[2], words[3])};
        if (verb == "each") {
            const bool by_index = language_ == MadeUpLanguage::c || likes_indices_ != dice_.chance(15);
            element_ = by_index ? "$a[$i]" : "$x";
            if (by_index) return {counting("$i", "0", has_size_ ? "$n" : size_)};
            return {is_python() ? "for $x in $a" : "for (int $x : $a)"};
        }
        if (verb != "raise") return {line};
        if (language_ == MadeUpLanguage::c || dice_.chance(55)) {
            return {
                condition("if", dice_.chance(70) ? from(2) + " > " + words[1] : words[1] + " < " + from(2)),
                words[1] + " = " + from(2)};
        }
        return {fmt::format("{0} = {1}max({0}, {2})", words[1],
                            language_ == MadeUpLanguage::java ? "Math." : "", from(2))};
    }

    void write(MadeUpFunction& function, std::string_view notation, const std::string& giving) {
        element_ = "$x";
        for (const std::string& line : split(chosen(notation), ';')) {
            const std::size_t dots = line.find_first_not_of('.');
            std::size_t depth = dots;
            const std::string own = replace_all(line.substr(dots), "$x", element_);
            for (const std::string& text : translated(own, giving))
                function.push_back({++depth, is_python() ? replace_all(text, "/", "//") : text});
        }
    }

    MadeUpLanguage language_;
    MadeUpDice dice_;
    std::string step_ = chosen("{@++|@++|++@|@ += 1}");
    bool spells_out_ = dice_.chance(25);
    bool likes_indices_ = dice_.chance(55);
    bool keeps_answers_ = dice_.chance(30);
    bool passes_size_ = dice_.chance(40) || language_ == MadeUpLanguage::c;
    std::string size_ = in_language("", "$a.size()", "$a.length", "len($a)");
    std::string parameters_ =
        in_language("{int $a[]|int *$a}", "{vector<int> &$a|vector<int> $a}", "int[] $a", "$a") +
        (passes_size_ ? ", " + typed("$n") : "");
    std::string print_ =
        in_language(R"(printf("%d\n", @))", R"(cout << @ << {endl|"\n"})",
                    R"({System.out.println(@)|System.out.printf("%d%n", @)})", "print({@|@|str(@)})");
    /// The innermost "each" loop writes its current number in this way: "$x" or "$a[$i]".
    std::string element_;
    bool has_size_ = true;
    std::vector<MadeUpFunction> functions_;
};

}  // namespace

std::vector<MadeUpFunction> made_up_logic(const MadeUpSolution& solution) {
    return MadeUpAuthor(solution.language, solution.author).solve();
}

}  // namespace grader::testing
