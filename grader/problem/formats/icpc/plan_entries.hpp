// This file interprets the entries of generators.yaml: which of them are tests, how many tests each stands
// for, and their order.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/yaml.hpp"

namespace grader::problem {

/// Lists the keys that give the text of a test's file. Each key is also that file's extension.
extern const std::vector<std::string> file_keys;

/// Returns whether the entry is a test. Any other entry is a folder.
bool is_test_entry(const Yaml& entry);
/// Returns whether the entry is a sample that is only shown in the statement, and not judged.
bool is_only_shown(const Yaml& entry);
/// Returns the values of {count}, one for each test that the entry stands for.
std::vector<std::int64_t> counts_of(const Yaml& entry);

/// Returns a folder's entries, in the order in which they get their numbers.
std::vector<Yaml::Entry> children_of_folder(const Yaml& folder, bool is_root = false);
std::size_t count_numbered_tests(const Yaml& folder);
/// Returns a name such as "07-name". The number is padded to the width of `total`.
std::string numbered(const std::string& name, std::size_t number, std::size_t total);

}  // namespace grader::problem
