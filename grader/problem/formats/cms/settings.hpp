// This file reads task.yaml, or one of the files from which task-maker writes it.
#pragma once

#include <optional>
#include <string>

#include "base/base.hpp"
#include "base/files.hpp"
#include "base/yaml.hpp"

namespace grader::problem {

struct CmsSettings {
    fs::path file;
    Yaml values;
    /// Whether the file is task.yaml.orig or task.toml, whose defaults differ from those of task.yaml.
    bool is_task_makers = false;

    /// Returns the value of a key that also has an older, Italian name.
    Yaml either(const char* key, const char* older_key) const {
        return values[values[key] ? key : older_key];
    }
    bool is_output_only() const { return values["output_only"] && values["output_only"].boolean(); }
    /// Returns the task's short name. task-maker takes the folder's name in place of the one in the file.
    std::string name(const std::string& folder_name) const;
};

std::optional<fs::path> cms_settings_file(const fs::path& root);

/// The folder must have a settings file.
CmsSettings read_cms_settings(const fs::path& root);

void check_cms_keys(const CmsSettings& settings, Diagnostics& diagnostics);

}  // namespace grader::problem
