// This file lists which keys have an effect in which settings file, and reports every other key.
#pragma once

#include <string_view>

#include "base/yaml.hpp"

namespace grader::problem {

/// Says what a test's NAME.yaml, a test_group.yaml or a testdata.yaml applies to.
enum class SettingsOf { test, plain_folder, pass_fail_group, unscored_group, modern_group, legacy_group };

/// Reports the keys that have no effect in this file. Such a key is an error if it could change a verdict or
/// a score, and otherwise a warning.
void check_settings_keys(const Yaml& settings, SettingsOf owner, Diagnostics& diagnostics);

/// Reports an error if two keys that mean the same are both given, with different values.
void refuse_both(const Yaml& one, const Yaml& other, Diagnostics& diagnostics);

/// Returns whether an unknown key suggests a limit, a checker or a score, as "memory_limit" does.
bool speaks_of_judging(std::string_view key);

}  // namespace grader::problem
