// The entries of generators.yaml: which are tests, how many tests each stands for, and their order.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/yaml.hpp"

namespace grader::problem {

/// The keys that give the text of a test's file with that ending.
extern const std::vector<std::string> file_keys;

/// Else it is a folder.
bool is_test_entry(const Yaml& entry);
/// A sample for the statement alone, which is not judged.
bool is_only_shown(const Yaml& entry);
/// The values of {count}, one for each test.
std::vector<std::int64_t> counts_of(const Yaml& entry);

/// In the order in which they get their numbers.
std::vector<Yaml::Entry> children_of_folder(const Yaml& folder, bool is_root = false);
std::size_t count_numbered_tests(const Yaml& folder);
/// "07-name"
std::string numbered(const std::string& name, std::size_t number, std::size_t total);

}  // namespace grader::problem
