#include "problem/package/testlib.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace grader::problem {
namespace {

constexpr const char* testlib_header = "testlib.h";

/// An #include after an #if may be switched off, and so does not count.
bool always_includes_testlib(const File& file) {
    if (!contains(file.content, testlib_header)) return false;
    int open_conditions = 0;
    for (const std::string_view line : split_lines(file.content)) {
        if (!trim(line).starts_with('#')) continue;
        const std::string_view directive = trim(trim(line).substr(1));
        open_conditions += directive.starts_with("if") ? 1 : directive.starts_with("endif") ? -1 : 0;
        if (open_conditions == 0 && directive.starts_with("include") &&
            (contains(line, "\"testlib.h\"") || contains(line, "<testlib.h>")))
            return true;
    }
    return false;
}

bool has_testlib(const Files& files) {
    return std::ranges::any_of(
        files, [](const File& file) { return fs::path(file.name).filename() == testlib_header; });
}

}  // namespace

fs::path shared_testlib_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config").value_or("~/.config/grader") / "testlib";
}

bool lacks_testlib(const Files& files) {
    return !has_testlib(files) && std::ranges::any_of(files, always_includes_testlib) &&
           !fs::exists("/usr/include/testlib.h") && !fs::exists("/usr/local/include/testlib.h");
}

void add_shared_testlib(Files& files) {
    const auto names_it = [](const File& file) { return contains(file.content, testlib_header); };
    if (has_testlib(files) || std::ranges::none_of(files, names_it)) return;
    const fs::path shared = shared_testlib_folder() / testlib_header;
    if (fs::is_regular_file(shared)) files.push_back({testlib_header, false, read_file(shared)});
}

std::string testlib_hint() {
    return "put it in " + shared_testlib_folder().native() + "/, where it serves all problems";
}

}  // namespace grader::problem
