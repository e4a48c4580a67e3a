#include "package/metadata.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/yaml.hpp"

namespace grader {
namespace {

const std::vector<std::string> limit_keys = {"time_limit",       "memory",
                                             "output",           "code",
                                             "compilation_time", "compilation_memory",
                                             "validation_time",  "validation_memory",
                                             "validation_output"};

void read_limits(const Yaml& yaml, Limits& limits, Diagnostics& diagnostics) {
    yaml.check_keys(limit_keys, {"time_multipliers", "time_resolution", "validation_passes"}, diagnostics);
    const auto read_time = [&](const char* key, Duration& limit) {
        if (yaml[key]) diagnostics.attempt([&] { limit = yaml[key].seconds(); });
    };
    const auto read_size = [&](const char* key, auto& limit, Bytes unit) {
        if (yaml[key]) diagnostics.attempt([&] { limit = yaml[key].size_in(unit); });
    };
    read_time("time_limit", limits.time);
    read_size("memory", limits.memory, MiB);
    read_size("output", limits.output, MiB);
    read_size("code", limits.code, KiB);
    read_time("compilation_time", limits.compilation.time);
    read_size("compilation_memory", limits.compilation.memory, MiB);
    read_time("validation_time", limits.validation.time);
    read_size("validation_memory", limits.validation.memory, MiB);
    read_size("validation_output", limits.validation.output, MiB);
}

void read_type(const Yaml& yaml, Problem& problem) {
    for (const Yaml& entry : yaml.is_text() ? std::vector{yaml} : yaml.items()) {
        const std::string& type =
            entry.choice({"pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"});
        if (type == "scoring") problem.is_scored = true;
        if (type != "scoring" && type != "pass-fail")
            entry.fail(fmt::format("grader cannot judge {} problems", type));
    }
}

/// Passing over any of these would give wrong verdicts.
void refuse_unsupported(const Yaml& yaml, Diagnostics& diagnostics) {
    for (const Yaml::Entry& entry : yaml.entries()) {
        const std::string& key = entry.key.text();
        const bool is_usual =
            !entry.value ||
            (entry.value.is_text() && (entry.value.text() == "default" || entry.value.text() == "all"));
        if (!is_usual &&
            (key == "validation" || key == "validator_flags" || key == "constants" || key == "languages")) {
            diagnostics.add(entry.key.diagnostic(
                Severity::error, "grader cannot judge a problem that uses " + in_quotes(key)));
        }
        if (std::ranges::count(limit_keys, key) > 0) {
            diagnostics.add(entry.key.diagnostic(Severity::error, in_quotes(key) + " has no effect here",
                                                 "indent it beneath \"limits:\""));
        }
    }
}

}  // namespace

void read_metadata(const fs::path& root, Problem& problem, Diagnostics& diagnostics) {
    if (!fs::exists(root / "problem.yaml")) return;
    const Yaml yaml = Yaml::load(root / "problem.yaml");
    std::vector<std::string> harmless = {"problem_format_version",
                                         "name",
                                         "uuid",
                                         "version",
                                         "credits",
                                         "author",
                                         "source",
                                         "source_url",
                                         "license",
                                         "rights_owner",
                                         "embargo_until",
                                         "keywords"};
    harmless.insert(harmless.end(), limit_keys.begin(), limit_keys.end());
    yaml.check_keys(
        {"type", "limits", "languages", "allow_file_writing", "constants", "validation", "validator_flags"},
        harmless, diagnostics);
    refuse_unsupported(yaml, diagnostics);
    diagnostics.attempt([&] { read_type(yaml["type"], problem); });
    diagnostics.attempt([&] { read_limits(yaml["limits"], problem.limits, diagnostics); });
    // Only the 2025-09 format and its drafts forbid writing by default.
    const Yaml version = yaml["problem_format_version"];
    problem.allows_file_writing = !version || version.text().starts_with("legacy");
    if (yaml["allow_file_writing"]) problem.allows_file_writing = yaml["allow_file_writing"].boolean();
}

}  // namespace grader
