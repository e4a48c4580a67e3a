#include "problem/formats/cms/settings.hpp"

#include <optional>
#include <string>

#include "base/checked_value.hpp"
#include "base/text.hpp"
#include "problem/formats/settings.hpp"

namespace grader::problem {

std::string CmsSettings::name(const std::string& folder_name) const {
    const std::string given = is_task_makers ? "" : stream_file_name(either("name", "nome_breve"));
    return given.empty() ? folder_name : given;
}

std::optional<fs::path> cms_settings_file(const fs::path& root) {
    for (const char* name : {"task.toml", "task.yaml.orig", "task.yaml"}) {
        if (fs::exists(root / name)) return root / name;
    }
    return std::nullopt;
}

CmsSettings read_cms_settings(const fs::path& root) {
    const fs::path file = checked_value(cms_settings_file(root));
    const Yaml values = file.extension() == ".toml" ? Yaml::load_toml(file) : Yaml::load(file);
    if (values.entries().empty())
        throw InputError(file, "has no settings", "give at least time_limit and memory_limit");
    return {file, values, file.filename() != "task.yaml"};
}

void check_cms_keys(const CmsSettings& settings, Diagnostics& diagnostics) {
    const Words read = split_words(
        "time_limit timeout memory_limit memlimit infile outfile output_only score_type "
        "score_type_parameters n_input total_value "
        "num_processes user_io");
    // These keys describe the task, or say how a contest uses and shows its scores.
    Words harmless = split_words(
        "name nome_breve title nome version primary_language difficulty diff syllabuslevel public_testcases "
        "risultati "
        "viz_testcases feedback_level score_mode score_precision max_submission_number max_user_test_number "
        "min_submission_interval min_user_test_interval interactive_concurrent");
    for (const auto& [key, value] : settings.values.entries()) {
        if (key.text().starts_with("token_") || key.text().starts_with("controller_"))
            harmless.push_back(key.text());
        if (key.text() != "output_only_testcases" && key.text() != "output_optional_testcases") continue;
        harmless.push_back(key.text());
        if (value && !value.text().empty())
            diagnostics.add(key.diagnostic(
                Severity::error,
                key.text() +
                    " makes a task that is part batch and part output-only, which grader cannot judge",
                "split it into two tasks"));
    }
    check_settings(settings.values, read, harmless, diagnostics);
}

}  // namespace grader::problem
