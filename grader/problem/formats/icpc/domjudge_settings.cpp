#include "problem/formats/icpc/domjudge_settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "problem/formats/icpc/settings_keys.hpp"

namespace grader::problem {
namespace {

class DomjudgeReader {
public:
    DomjudgeReader(Package& package, Diagnostics& diagnostics)
        : package_(package), diagnostics_(diagnostics) {}

    void read() {
        if (const std::optional<std::string> text = open(".timelimit")) give_time_limit(unquoted(*text));
        const std::string text = open("domjudge-problem.ini").value_or("");
        for (const std::string_view whole : split_lines(text)) {
            const std::string_view line = trim(whole.substr(0, whole.find_first_of(";#")));
            const std::size_t equals = std::min(line.find('='), line.size());
            if (!line.empty() && !line.starts_with('[')) {
                diagnostics_.attempt([&] {
                    read_entry(ascii_lower(trim(line.substr(0, equals))),
                               unquoted(line.substr(std::min(equals + 1, line.size()))));
                });
            }
            ++line_;
        }
    }

private:
    static std::string unquoted(std::string_view value) {
        return std::string(trim(replace_all(replace_all(value, "\"", ""), "'", "")));
    }

    std::optional<std::string> open(const char* name) {
        constexpr Bytes largest = 64 * KiB;
        path_ = package_.root / name;
        line_ = 1;
        if (!fs::exists(path_)) return std::nullopt;
        if (fs::file_size(path_) > largest) throw InputError(path_, "is larger than " + format_size(largest));
        return with_unix_line_ends(decode_text(read_file(path_)));
    }

    void report(Severity severity, std::string message, std::string hint) {
        diagnostics_.add({severity, path_, line_, std::move(message), std::move(hint)});
    }

    void give_time_limit(const std::string& text) {
        const std::optional<Rational> seconds = Rational::parse(text);
        if (!seconds || seconds->to_double() < min_time_limit_seconds ||
            seconds->to_double() > max_time_limit_seconds)
            return report(Severity::error, in_quotes(text) + " is no time limit",
                          "write the seconds as a number");
        const Duration given = from_seconds(seconds->to_double());
        Duration& limit = package_.problem.limits.time;
        if (package_.timing.is_given && given != limit) {
            return report(Severity::error,
                          fmt::format("gives a time limit of {}, but {} gives {}", format_time_limit(given),
                                      source_of_limit_, format_time_limit(limit)),
                          "keep one of them");
        }
        limit = given;
        package_.timing.is_given = true;
        source_of_limit_ = path_.filename();
    }

    /// Reads special_run or special_compare. The names "run" and "compare" are DOMjudge's defaults, and are
    /// ignored. Any other name is an error, or only a warning if the package has a validator, because
    /// DOMjudge prefers that validator too.
    void read_special(const std::string& key, const std::string& name) {
        if (name.empty() || key == "special_" + name) return;
        const bool has_own = !entries_of(package_.root / "output_validators").empty() ||
                             !entries_of(package_.root / "output_validator").empty() ||
                             package_.has_given_checker;
        report(has_own ? Severity::warning : Severity::error,
               fmt::format("{} names a program of a DOMjudge server, which is not used", key),
               "put it in the package as an output validator, and remove this line");
    }

    void read_entry(const std::string& key, const std::string& value) {
        static const std::vector<std::string> names = {"name", "externalid", "probid", "short-name", "color"};
        if (key == "timelimit") return give_time_limit(value);
        if (key == "special_run" || key == "special_compare") return read_special(key, value);
        if (std::ranges::count(names, key) > 0) return;
        if (key == "points" || key == "allow_submit" || key == "allow_judge") {
            if (value != "1" && ascii_lower(value) != "true")
                report(Severity::warning, key + " is a setting of a DOMjudge contest, and is not used", "");
            return;
        }
        if (value.empty() && key.starts_with("special_")) return;
        const bool is_vital =
            speaks_of_judging(key) || !near_match(key, std::vector<std::string>{"timelimit"}).empty();
        report(is_vital ? Severity::error : Severity::warning, "unknown key " + in_quotes(key),
               "write \"timelimit = SECONDS\" here, and other limits and flags in problem.yaml");
    }

    Package& package_;
    Diagnostics& diagnostics_;
    fs::path path_;
    int line_ = 1;
    std::string source_of_limit_ = "problem.yaml";
};

}  // namespace

void read_domjudge_settings(Package& package, Diagnostics& diagnostics) {
    DomjudgeReader(package, diagnostics).read();
}

}  // namespace grader::problem
