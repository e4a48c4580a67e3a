#include "authoring/mutate/mutations.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "authoring/mutate/source_tokens.hpp"
#include "base/text.hpp"

namespace grader::authoring {
namespace {

using Kind = MutationKind;

bool is_among(std::string_view token, std::string_view spaced) {
    return !token.empty() && contains(spaced, " " + std::string(token) + " ");
}

class Mutator {
public:
    Mutator(const File& file, bool is_python)
        : file_(file), is_python_(is_python), tokens_(operator_tokens(file.content, is_python)) {}

    std::vector<Mutation> all() {
        int depth = 0;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            if (depth == 0) is_python_ ? drop_python_statement(at) : drop_statement(at);
            depth += nesting_by(at);
            swap_token(at);
            change_number(at);
            if (is_python_) shorten_range(at);
            if (!is_python_) narrow_type(at);
        }
        return std::move(found_);
    }

private:
    /// Returns "" for a position outside the source.
    std::string_view token(std::size_t at) const {
        return at < tokens_.size() ? tokens_[at] : std::string_view();
    }
    std::size_t start_of(std::size_t at) const {
        return static_cast<std::size_t>(tokens_[at].data() - file_.content.data());
    }
    std::size_t end_of(std::size_t at) const { return start_of(at) + tokens_[at].size(); }

    /// Returns 1 for an opening bracket and -1 for a closing one. Braces count only in Python, because
    /// elsewhere they enclose statements.
    int nesting_by(std::size_t at) const {
        if (token(at) == "(" || token(at) == "[" || (is_python_ && token(at) == "{")) return 1;
        return token(at) == ")" || token(at) == "]" || (is_python_ && token(at) == "}") ? -1 : 0;
    }

    void add(Kind kind, std::size_t start, std::size_t end, std::string replacement) {
        found_.push_back(
            {file_.name, kind, start, file_.content.substr(start, end - start), std::move(replacement)});
    }

    void replace(Kind kind, std::size_t at, std::string replacement) {
        add(kind, start_of(at), end_of(at), std::move(replacement));
    }

    void swap_token(std::size_t at) {
        static const std::map<std::string_view, std::pair<Kind, const char*>> swaps = {
            {"<", {Kind::comparison, "<="}},
            {"<=", {Kind::comparison, "<"}},
            {">", {Kind::comparison, ">="}},
            {">=", {Kind::comparison, ">"}},
            {"==", {Kind::comparison, "!="}},
            {"!=", {Kind::comparison, "=="}},
            {"min", {Kind::min_max, "max"}},
            {"max", {Kind::min_max, "min"}},
            {"fmin", {Kind::min_max, "fmax"}},
            {"fmax", {Kind::min_max, "fmin"}},
            {"MIN", {Kind::min_max, "MAX"}},
            {"MAX", {Kind::min_max, "MIN"}},
            {"min_element", {Kind::min_max, "max_element"}},
            {"max_element", {Kind::min_max, "min_element"}},
            {"&&", {Kind::operation, "||"}},
            {"||", {Kind::operation, "&&"}},
            {"and", {Kind::operation, "or"}},
            {"or", {Kind::operation, "and"}},
            {"+", {Kind::operation, "-"}},
            {"-", {Kind::operation, "+"}},
            {"+=", {Kind::operation, "-="}},
            {"-=", {Kind::operation, "+="}}};
        const auto swap = swaps.find(token(at));
        if (swap == swaps.end() || token(at - 1) == "operator") return;
        const auto [kind, replacement] = swap->second;
        if (kind == Kind::min_max && token(at + 1) != "(") return;
        // The sign of an exponent, as in 1e-9, is not an operator.
        if (at > 0 && is_digit(token(at - 1).front()) && ascii_lower(token(at - 1).back()) == 'e') return;
        replace(kind, at, replacement);
    }

    void change_number(std::size_t at) {
        std::string text(token(at));
        if (!is_digit(text.front()) || token(at - 1) == "." || token(at + 1) == ".") return;
        std::erase_if(text, [](char c) { return c == '\'' || c == '_'; });
        std::int64_t value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        const std::string suffix(end);
        if (error != std::errc() || (text.front() == '0' && value != 0) || value == INT64_MAX) return;
        if (suffix.size() > 1 && suffix.front() == 'e' &&
            std::all_of(suffix.begin() + 1, suffix.end(), is_digit) && suffix.size() < 5)
            return replace(Kind::constant, at,
                           std::to_string(value) + "e" + std::to_string(std::stoi(suffix.substr(1)) / 2));
        if (suffix.find_first_not_of("uUlL") != std::string::npos) return;
        const Kind kind = value <= 2 ? Kind::off_by_one : Kind::constant;
        replace(kind, at, std::to_string(value + 1) + suffix);
        if (value > 0) replace(kind, at, std::to_string(value - 1) + suffix);
        if (value >= 100) replace(kind, at, std::to_string(value / 10) + suffix);
        if (contains(ascii_lower(suffix), "l") && value <= INT32_MAX)
            replace(Kind::narrower_integer, at, std::to_string(value));
    }

    void narrow_type(std::size_t at) {
        static const std::map<std::string_view, const char*> narrower = {
            {"long", "int"},      {"ll", "int"},    {"int64_t", "int32_t"}, {"uint64_t", "uint32_t"},
            {"__int128", "long"}, {"int", "short"}, {"int32_t", "int16_t"}, {"uint32_t", "uint16_t"}};
        const auto found = narrower.find(token(at));
        if (found == narrower.end() || is_among(token(at - 1), " long short using define ") ||
            is_among(token(at + 1), " main double ; "))
            return;
        std::size_t last = at;
        while (token(at) == "long" && is_among(token(last + 1), " long int ")) ++last;
        add(Kind::narrower_integer, start_of(at), end_of(last), found->second);
    }

    void shorten_range(std::size_t at) {
        if (token(at) != "range" || token(at + 1) != "(") return;
        int depth = 0;
        int commas = 0;
        for (std::size_t close = at + 1; close < tokens_.size(); ++close) {
            depth += nesting_by(close);
            commas += depth == 1 && token(close) == "," ? 1 : 0;
            if (depth > 0) continue;
            // A range that ends in a number is skipped, because change_number() mutates that number anyway.
            if (commas < 2 && !is_digit(token(close - 1).front())) replace(Kind::off_by_one, close, " - 1)");
            return;
        }
    }

    /// Drops a statement that changes something. Declarations and returns stay, because without them little
    /// would compile.
    void drop_statement(std::size_t at) {
        if (!is_among(token(at - 1), " ; { } ) else ") ||
            is_among(token(at),
                     " return if for while switch do else throw assert static_assert using catch "))
            return;
        std::size_t name = at;
        while (token(name + 1) == "::") name += 2;
        const bool is_action =
            is_word_token(token(name)) &&
            is_among(token(name + 1), " = += -= *= /= %= &= |= ^= <<= >>= ++ -- [ . -> ( ");
        if (!is_action && !is_among(token(at), " ++ -- break continue ")) return;
        int depth = 0;
        for (std::size_t end = at; end < tokens_.size() && depth >= 0; ++end) {
            depth += nesting_by(end);
            if (depth == 0 && (token(end) == "{" || token(end) == "}")) return;
            if (depth == 0 && token(end) == ";")
                return add(Kind::dropped_statement, start_of(at), end_of(end), ";");
        }
    }

    void drop_python_statement(std::size_t at) {
        const std::string& source = file_.content;
        const std::size_t line_start = source.rfind('\n', start_of(at)) + 1;
        if (!trim(std::string_view(source).substr(line_start, start_of(at) - line_start)).empty() ||
            token(at - 1) == "\\" || !is_word_token(token(at)))
            return;
        if (is_among(token(at),
                     " if elif else for while try except finally with def class import from return raise "
                     "assert global nonlocal pass print "))
            return;
        std::size_t end = std::min(source.find('\n', start_of(at)), source.size());
        int depth = 0;
        for (std::size_t inner = at; inner < tokens_.size() && (start_of(inner) < end || depth > 0);
             ++inner) {
            depth += nesting_by(inner);
            end = std::max(end, std::min(source.find('\n', start_of(inner)), source.size()));
        }
        // A name's first assignment stays, because dropping it would only give a NameError.
        const bool is_first_use =
            std::ranges::find(tokens_, token(at)) == tokens_.begin() + static_cast<std::ptrdiff_t>(at);
        if (!is_first_use || is_among(token(at), " break continue "))
            add(Kind::dropped_statement, start_of(at), source[end - 1] == '\r' ? end - 1 : end, "pass");
    }

    const File& file_;
    bool is_python_;
    std::vector<std::string_view> tokens_;
    std::vector<Mutation> found_;
};

}  // namespace

std::string_view to_string(MutationKind kind) {
    return std::array{"comparison",  "off-by-one", "constant",         "narrower integer",
                      "min and max", "operation",  "dropped statement"}
        .at(static_cast<std::size_t>(kind));
}

int Mutation::line_in(std::string_view source) const {
    return 1 + static_cast<int>(std::ranges::count(source.substr(0, offset), '\n'));
}

std::vector<Mutation> mutations_of(const File& source, bool is_python) {
    return Mutator(source, is_python).all();
}

}  // namespace grader::authoring
