#include "course/similarity/token_stream.hpp"

#include <unordered_set>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "course/similarity/outline.hpp"

namespace grader::course {
namespace {

/// These are the functions that a document defines itself, even under a name that the library has too.
struct OwnFunctions {
    std::unordered_set<std::string_view> all;
    std::unordered_set<std::string_view> methods;
};

/// Returns a hash that is never 0. `ignores_case` is for languages in which case does not matter.
std::uint32_t spelling_hash(std::string_view text, std::uint64_t hash, bool ignores_case) {
    for (const char c : text)
        hash = hash_with(hash, static_cast<unsigned char>(ignores_case ? ascii_lower(c) : c));
    return static_cast<std::uint32_t>(hash >> 32) | 1U;
}

bool is_own_name(const Lexeme& lexeme, std::string_view next,
                 const std::unordered_set<std::string_view>& own) {
    if (lexeme.kind != Lexeme::Kind::word) return false;
    if (lexeme.role == WordRole::function) return next != "(" || own.contains(lexeme.text);
    return lexeme.role == WordRole::generic ? next != "<" : lexeme.role == WordRole::name;
}

std::string_view normal_spelling(const Lexeme& lexeme) {
    if (lexeme.kind == Lexeme::Kind::block_end) return "a block's end";
    if (lexeme.kind == Lexeme::Kind::literal) return "a literal";
    if (lexeme.kind != Lexeme::Kind::number) return lexeme.text;
    // The numbers 0, 1 and 2 keep distinct tokens, because changing them usually changes the algorithm.
    // Larger numbers share one token: they are often array sizes, which a plagiarist can change freely.
    const bool is_small =
        lexeme.text.front() <= '2' && lexeme.text.find_first_not_of("lLuUfF", 1) == std::string_view::npos;
    return is_small ? lexeme.text.substr(0, 1) : "a number";
}

/// Leaves out what varies with formatting or taste: brackets that only group, trailing commas, the later
/// parts of a string literal that is split into pieces, and optional words.
Lexemes without_trimmings(const Lexemes& lexemes) {
    Lexemes kept;
    std::vector<bool> is_call;
    bool starts_unit = false;
    bool follows_optional = false;
    for (std::size_t at = 0; at < lexemes.size(); ++at) {
        const Lexeme& lexeme = lexemes[at];
        starts_unit |= lexeme.starts_unit;
        const Lexeme before = starts_unit ? Lexeme{" "} : lexemes[at - 1];
        follows_optional = lexeme.role == WordRole::optional || (follows_optional && lexeme.is_one_of(":"));
        bool keep = !follows_optional;
        if (lexeme.is_one_of("(")) {
            keep = before.is_one_of(")]") ||
                   (before.kind == Lexeme::Kind::word && before.role != WordRole::keyword);
            is_call.push_back(keep);
        } else if (lexeme.is_one_of(")") && !is_call.empty()) {
            keep = is_call.back();
            is_call.pop_back();
        } else if (lexeme.is_one_of(",")) {
            keep = at + 1 < lexemes.size() && lexemes[at + 1].nesting() >= 0 && !lexemes[at + 1].starts_unit;
        } else if (lexeme.kind == Lexeme::Kind::literal) {
            keep = before.kind != Lexeme::Kind::literal;
        }
        if (!keep) continue;
        kept.push_back(lexeme);
        kept.back().starts_unit = std::exchange(starts_unit, false);
    }
    return kept;
}

void add_tokens(TokenStream& stream, std::size_t file, const Lexemes& lexemes, const Dialect& dialect,
                const OwnFunctions& own) {
    const std::uint32_t seed = spelling_hash(dialect.family, 1, false);
    for (std::size_t at = 0; at < lexemes.size(); ++at) {
        const Lexeme& lexeme = lexemes[at];
        // The member in a.size has nothing to do with a variable or a free function called size.
        const bool is_member = at > 1 && (lexemes[at - 1].is_one_of(".") ||
                                          (lexemes[at - 1].is_one_of(">") && lexemes[at - 2].is_one_of("-")));
        const bool is_name = is_own_name(lexeme, at + 1 < lexemes.size() ? lexemes[at + 1].text : "",
                                         is_member ? own.methods : own.all);
        const auto begin = static_cast<std::uint32_t>(lexeme.text.data() - stream.texts[file].data());
        stream.tokens.push_back(
            {.symbol = is_name ? seed : spelling_hash(normal_spelling(lexeme), seed, dialect.ignores_case),
             .name = is_name ? spelling_hash(lexeme.text, is_member ? ~seed : seed, dialect.ignores_case) : 0,
             .file = static_cast<std::uint32_t>(file),
             .begin = begin,
             .end = begin + static_cast<std::uint32_t>(lexeme.text.size()),
             .starts_unit = lexeme.starts_unit});
    }
}

}  // namespace

std::string source_text(const File& file) {
    const std::string text = decode_text(file.content);
    if (text.find('\0') != std::string::npos) return {};
    return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

TokenStream token_stream(const Files& files) {
    TokenStream stream;
    // The lexemes point into the texts, so the vector must never reallocate.
    stream.texts.reserve(files.size());
    std::vector<Lexemes> outlines;
    OwnFunctions own;
    std::size_t room = max_tokens_per_document;
    std::size_t longest = 0;
    for (std::size_t file = 0; file < files.size() && room > 0; ++file) {
        const Dialect& dialect = dialect_of(files[file].name);
        const Lexemes lexemes = lex(stream.texts.emplace_back(source_text(files[file])), dialect, room);
        room -= lexemes.size();
        for (const Lexeme& lexeme : outlines.emplace_back(without_trimmings(outline(lexemes, dialect)))) {
            if (lexeme.names_a_function) own.all.insert(lexeme.text);
            if (lexeme.names_a_method) own.methods.insert(lexeme.text);
        }
        if (outlines.back().size() > longest) stream.family = dialect.family;
        longest = std::max(longest, outlines.back().size());
    }
    for (std::size_t file = 0; file < outlines.size(); ++file)
        add_tokens(stream, file, outlines[file], dialect_of(files[file].name), own);
    return stream;
}

}  // namespace grader::course
