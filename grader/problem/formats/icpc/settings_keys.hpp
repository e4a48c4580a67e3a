// Which keys have an effect in which settings file. Every other key is reported.
#pragma once

#include <string_view>

#include "base/yaml.hpp"

namespace grader::problem {

/// What a test's NAME.yaml, a test_group.yaml or a testdata.yaml applies to.
enum class SettingsOf { test, plain_folder, pass_fail_group, unscored_group, modern_group, legacy_group };

/// A key that could change a verdict or a score, and has no effect there, is an error. The others that are
/// not used are warnings.
void check_settings_keys(const Yaml& settings, SettingsOf owner, Diagnostics& diagnostics);

/// Reports it if two keys that mean the same are both given, with different values.
void refuse_both(const Yaml& one, const Yaml& other, Diagnostics& diagnostics);

/// Whether the text of an unknown key suggests a limit, a checker or a score, as "memory_limit" does.
bool speaks_of_judging(std::string_view key);

}  // namespace grader::problem
