#include "contest/config/contest_files.hpp"

#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <charconv>

#include "base/encoding.hpp"
#include "base/json.hpp"

namespace grader::contest {
namespace {

/// Returns the value of the escape "\uXXXX" at `start`, or 0 if there is no such escape.
unsigned escaped_unit(std::string_view text, std::size_t start) {
    if (start + 6 > text.size() || text.substr(start, 2) != "\\u") return 0;
    unsigned unit = 0;
    std::from_chars(text.data() + start + 2, text.data() + start + 6, unit, 16);
    return unit;
}

/// JSON writers escape an emoji as a UTF-16 surrogate pair, which is the one part of JSON that yaml-cpp
/// refuses. This replaces each pair with YAML's own escape, and adds padding so that later text keeps its
/// column numbers.
std::string without_surrogates(std::string_view original) {
    std::string text(original);
    for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
        const unsigned high = escaped_unit(text, at);
        const unsigned low = escaped_unit(text, at + 6);
        if (high >> 10 != 0xD800 >> 10 || low >> 10 != 0xDC00 >> 10) continue;
        text.replace(at, 12, fmt::format("\\U{:08X}", 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF)));
        std::size_t end = at;
        while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
        if (end < text.size()) text.insert(end + 1, "  ");
    }
    return text;
}

}  // namespace

std::optional<fs::path> find_contest_file(const fs::path& folder, const std::string& name,
                                          Diagnostics& diagnostics) {
    std::optional<fs::path> found;
    for (const char* ending : {".yaml", ".yml", ".json"}) {
        const fs::path path = folder / (name + ending);
        std::error_code error;
        if (!fs::exists(fs::symlink_status(path, error))) continue;
        if (found) {
            diagnostics.warning(path, 0, "is not read, since there is " + found->filename().native(),
                                "keep one of the two");
        } else {
            found = path;
        }
    }
    return found;
}

std::string read_contest_file(const fs::path& path) {
    std::error_code error;
    if (!fs::is_regular_file(path, error) && !error)
        throw InputError(path, "is no file", "remove or rename it");
    try {
        return decode_text(read_file(path));
    } catch (const std::system_error& failure) {
        throw InputError(path, "cannot be read: " + failure.code().message(), "check its permissions");
    }
}

Yaml parse_contest_file(std::string_view text, const fs::path& path) {
    if (path.extension() != ".json") return Yaml::parse(text, path);
    try {
        return Yaml::parse(without_surrogates(text), path);
    } catch (const InputError& error) {
        Diagnostic fault = error.diagnostics().front();
        if (constexpr std::string_view as_yaml = "is not valid YAML"; fault.message.starts_with(as_yaml)) {
            fault.message.replace(0, as_yaml.size(), "is not valid JSON");
            if (fault.hint.starts_with("indent"))
                fault.hint = "look there and just above for a comment, or a missing comma, quote or bracket";
        }
        throw InputError({fault});
    }
}

Yaml load_contest_file(const fs::path& path) {
    return parse_contest_file(read_contest_file(path), path);
}

}  // namespace grader::contest
