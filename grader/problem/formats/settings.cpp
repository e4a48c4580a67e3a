#include "problem/formats/settings.hpp"

#include <optional>
#include <string>
#include <utility>

#include "base/bundle.hpp"
#include "base/display.hpp"
#include "problem/formats/icpc/settings_keys.hpp"

namespace grader::problem {

void check_settings(const Yaml& map, const Words& read, const Words& harmless, Diagnostics& diagnostics) {
    Diagnostics found;
    map.check_keys(read, harmless, found);
    for (Diagnostic unknown : found.all()) {
        if (speaks_of_judging(unknown.message)) unknown.severity = Severity::error;
        diagnostics.add(std::move(unknown));
    }
}

std::string stream_file_name(const Yaml& value) {
    if (!value || value.text().empty()) return "";
    if (contains(value.text(), "/") || !is_safe_relative_path(value.text()))
        value.fail(in_quotes(value.text()) + " is no plain file name", "write a name such as input.txt");
    return value.text();
}

Rational read_points(const Yaml& value) {
    const std::optional<Rational> points = Rational::parse(value.text());
    if (!points || *points < 0)
        value.fail(in_quotes(value.text()) + " is no number of points", "write a number such as 20");
    return *points;
}

fs::path named_file(const fs::path& folder, const std::string& name, const Yaml& place) {
    if (!is_safe_relative_path(fs::path(name).lexically_normal().native()))
        place.fail(in_quotes(name) + " is no path within the package", "copy the file into the package");
    if (!fs::is_regular_file(folder / name))
        place.fail("there is no file " + in_quotes(name), "add it, or correct its name");
    return (folder / name).lexically_normal();
}

}  // namespace grader::problem
