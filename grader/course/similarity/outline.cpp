#include "course/similarity/outline.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"

namespace grader::course {
namespace {

using LexemeSpan = std::span<const Lexeme>;

class UnitWriter {
public:
    void add(const Lexeme& lexeme) {
        written_.push_back(lexeme);
        written_.back().starts_unit = written_.size() == unit_start_ + 1;
    }
    void end_block() {
        if (unit().empty()) return;
        const std::string_view last = written_.back().text;
        add({last.substr(last.size()), Lexeme::Kind::block_end});
    }
    void end_unit() { unit_start_ = written_.size(); }
    void drop_unit() { written_.resize(unit_start_); }
    LexemeSpan unit() const { return LexemeSpan(written_).subspan(unit_start_); }
    bool unit_has(std::string_view marks) const {
        return std::ranges::any_of(unit(), [&](const Lexeme& lexeme) { return lexeme.is_one_of(marks); });
    }
    /// Treats the lexemes of the current unit as a function's header, and marks the function's name.
    void name_function(bool is_in_class) {
        const auto heading = written_.begin() + static_cast<std::ptrdiff_t>(unit_start_);
        const auto bracket = std::ranges::find(heading, written_.end(), "(", &Lexeme::text);
        if (bracket == heading || bracket == written_.end()) return;
        std::prev(bracket)->names_a_function = true;
        std::prev(bracket)->names_a_method =
            is_in_class && std::ranges::find(heading, bracket, "static", &Lexeme::text) == bracket;
    }
    Lexemes take() { return std::move(written_); }

private:
    Lexemes written_;
    std::size_t unit_start_ = 0;
};

std::size_t line_length(LexemeSpan rest) {
    return 1 + static_cast<std::size_t>(std::ranges::find_if(rest.subspan(1), &Lexeme::starts_line) -
                                        rest.subspan(1).begin());
}

/// Counts the lexemes up to a semicolon, or up to a line's end outside brackets.
std::size_t statement_length(LexemeSpan rest) {
    int depth = 0;
    for (std::size_t at = 0; at < rest.size(); ++at) {
        // A bracket that was never closed must not swallow the functions after it.
        if (at > 0 && rest[at].starts_line() && (depth <= 0 || rest[at].role == WordRole::opener)) return at;
        if (rest[at].is_one_of(";")) return at + 1;
        depth += rest[at].nesting();
    }
    return rest.size();
}

/// Prototypes are left out, because moving a function in C may require adding a prototype, which must not
/// hide plagiarism.
bool is_prototype(LexemeSpan unit) {
    return !unit.empty() && unit.back().is_one_of(")") &&
           std::ranges::none_of(unit, [](const Lexeme& lexeme) { return lexeme.is_one_of("=."); });
}

class BraceOutliner {
public:
    explicit BraceOutliner(const Dialect& dialect) : dialect_(dialect) {}

    Lexemes run(LexemeSpan rest) {
        while (!rest.empty()) {
            std::size_t length = 1;
            if (dialect_.has_directives && rest.front().starts_line() && rest.front().is_one_of("#")) {
                length = line_length(rest);
                add_directive(rest.first(length));
            } else if (rest.front().role == WordRole::import && depth_ == 0) {
                length = statement_length(rest);
            } else if (depth_ > 0) {
                add_inside(rest.front());
            } else {
                add_outside(rest.front());
            }
            rest = rest.subspan(length);
        }
        return units_.take();
    }

private:
    void add_directive(LexemeSpan line) {
        if (line.size() < 2 || line[1].text != "define") return;
        if (depth_ == 0) units_.end_unit();
        for (const Lexeme& lexeme : line) {
            if (!lexeme.is_one_of("{};")) units_.add(lexeme);
        }
        if (depth_ == 0) units_.end_unit();
    }

    void add_inside(const Lexeme& lexeme) {
        if (!lexeme.is_one_of("{};")) return units_.add(lexeme);
        depth_ += lexeme.nesting();
        if (depth_ == 0) units_.end_unit();
    }

    void add_outside(const Lexeme& lexeme) {
        if (lexeme.role == WordRole::opener) units_.end_unit();
        if (!lexeme.is_one_of("{};")) return units_.add(lexeme);
        // A brace after "(" or "=" opens a function or an initialiser. Any other brace opens a class or a
        // namespace, whose members are units too.
        if (lexeme.is_one_of("{") && units_.unit_has("(=")) {
            if (!units_.unit_has("=")) units_.name_function(open_classes_ > 0);
            depth_ = 1;
            return;
        }
        open_classes_ += lexeme.nesting();
        if (dialect_.has_directives && is_prototype(units_.unit())) units_.drop_unit();
        units_.end_unit();
    }

    const Dialect& dialect_;
    UnitWriter units_;
    /// This counts the open braces within a function or an initialiser.
    int depth_ = 0;
    int open_classes_ = 0;
};

class IndentOutliner {
public:
    Lexemes run(LexemeSpan rest) {
        while (!rest.empty()) {
            const LexemeSpan statement = rest.first(statement_length(rest));
            if (statement.front().starts_line()) close_blocks(statement.front().indent);
            add_statement(statement);
            rest = rest.subspan(statement.size());
        }
        close_blocks(0);
        return units_.take();
    }

private:
    struct Block {
        int indent = 0;
        bool is_unit = false;
    };

    void close_blocks(int indent) {
        for (; !blocks_.empty() && blocks_.back().indent >= indent; blocks_.pop_back()) {
            units_.end_block();
            if (!blocks_.back().is_unit) continue;
            units_.end_unit();
            is_in_function_ = false;
        }
    }

    void add_statement(LexemeSpan statement) {
        const Lexeme& first = statement.front();
        const bool is_documentation = std::ranges::all_of(statement, [](const Lexeme& lexeme) {
            return lexeme.kind == Lexeme::Kind::literal || lexeme.is_one_of(";");
        });
        if (is_documentation || first.role == WordRole::import) return;
        const bool is_function = first.role == WordRole::opener;
        const bool is_unit = !is_in_function_ && (is_function || first.text == "class");
        if (is_unit) units_.end_unit();
        for (const Lexeme& lexeme : statement) {
            if (!lexeme.is_one_of(";")) units_.add(lexeme);
        }
        if (is_unit && is_function) {
            units_.name_function(!blocks_.empty());
            is_in_function_ = true;
        }
        // A block is recognised by its keyword, so that a body on the header's line gives the same lexemes as
        // a body below the header.
        if (contains(" if elif else for while def class try except finally with async ",
                     " " + std::string(first.text) + " "))
            blocks_.push_back({first.indent, is_unit});
    }

    UnitWriter units_;
    std::vector<Block> blocks_;
    bool is_in_function_ = false;
};

Lexemes outline_by_starts(LexemeSpan rest, BlockStyle style) {
    UnitWriter units;
    while (!rest.empty()) {
        const Lexeme& lexeme = rest.front();
        const bool is_import = lexeme.role == WordRole::import;
        if (style == BlockStyle::margin ? lexeme.indent == 0 : lexeme.role == WordRole::opener)
            units.end_unit();
        if (!is_import && !lexeme.is_one_of(";")) units.add(lexeme);
        rest = rest.subspan(is_import ? statement_length(rest) : 1);
    }
    return units.take();
}

}  // namespace

Lexemes outline(const Lexemes& lexemes, const Dialect& dialect) {
    if (dialect.blocks == BlockStyle::braces) return BraceOutliner(dialect).run(lexemes);
    if (dialect.blocks == BlockStyle::indentation) return IndentOutliner().run(lexemes);
    return outline_by_starts(lexemes, dialect.blocks);
}

}  // namespace grader::course
