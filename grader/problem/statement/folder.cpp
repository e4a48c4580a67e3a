#include "problem/statement/folder.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader::problem {
namespace {

constexpr Bytes max_statement_text = 1 * MiB;

}  // namespace

bool StatementFolder::has(const std::string& name) const {
    std::error_code error;
    return fs::is_regular_file(path_of(name), error);
}

std::string StatementFolder::read(const std::string& name, Bytes largest) const {
    const fs::path path = path_of(name);
    try {
        const fs::path real = fs::weakly_canonical(path);
        if (!is_within(real, fs::canonical(path_of("."))))
            throw InputError(path, "is outside the statement's folder", "copy it there");
        if (!has(name)) throw InputError(path, "is missing", "add it to the statement's folder");
        if (fs::file_size(real) > largest) throw InputError(path, "is larger than " + format_size(largest));
        return read_file(real);
    } catch (const std::system_error& error) {
        throw InputError(path, "cannot be read: " + error.code().message());
    }
}

std::string StatementFolder::read_text(const std::string& name) {
    const std::string bytes = read(name, max_statement_text);
    if (text_size_ + bytes.size() > max_statement_text)
        throw InputError(path_of(name), "makes the statement larger than " + format_size(max_statement_text));
    text_size_ += bytes.size();
    return texts_.emplace_back(Text{path_of(name), replace_all(decode_text(bytes), "\r\n", "\n")}).content;
}

void StatementFolder::warn(const fs::path& path, int line, std::string message, std::string hint) const {
    constexpr std::size_t max_warnings = 100;
    if (++warnings_ > max_warnings)
        throw InputError(main_file_, "has more than " + std::to_string(max_warnings) + " faults");
    diagnostics_.warning(path, line, std::move(message), std::move(hint));
}

void StatementFolder::warn_at(std::string_view words, std::string message, std::string hint) const {
    // A match after a bracket, as in "{fig}", is preferred, because it is more likely the command's argument
    // than a word in a sentence.
    for (const std::string_view before : {"{", "(", ""}) {
        for (const auto& [path, content] : texts_) {
            // Only the start of the words is sought, because a search for a long text can take quadratic
            // time.
            const std::size_t place = content.find(std::string(before).append(words.substr(0, 64)));
            if (place == std::string::npos) continue;
            const auto line = 1 + std::ranges::count(std::string_view(content).substr(0, place), '\n');
            warn(path, static_cast<int>(line), std::move(message), std::move(hint));
            return;
        }
    }
    warn(main_file_, 0, std::move(message), std::move(hint));
}

}  // namespace grader::problem
