// Writing any problem as a self-contained package of an ICPC format.
#pragma once

#include <map>
#include <set>
#include <string>

#include "problem/package/package.hpp"

namespace grader::authoring {

/// `domjudge` is `legacy` with DOMjudge's settings file, and with no folder around it in the zip.
enum class ExportFormat { modern, legacy, domjudge };

struct ExportedFile {
    problem::DataFile content;
    bool executable = false;
};

struct Export {
    /// By their path in the package.
    std::map<std::string, ExportedFile> files;
    /// What the target cannot express. With any of these, judging the export may give other results.
    std::set<std::string> losses;
    /// What is left out, though judging stays the same.
    std::set<std::string> omissions;
    /// Each test's name in the export, by its name in the problem. One that is there twice has its secret
    /// name.
    std::map<std::string, std::string> test_names;

    void add(const std::string& path, std::string text, bool executable = false);
    void add(const std::string& folder, const Files& tree);
};

/// `problem` is the package's, with all its test files. The same package always gives the same export.
Export export_package(const problem::Package& package, const problem::Problem& problem, ExportFormat format);

/// The tests, with their settings and their groups'. Returns the lines for problem.yaml.
std::string export_data(const problem::Package& package, const problem::Problem& problem, ExportFormat format,
                        Export& result);

/// Validators, checkers, the grader and included files. testlib's programs get scripts that translate their
/// protocol.
void export_programs(const problem::Package& package, ExportFormat format, Export& result);

/// As a YAML value.
std::string yaml_list(const std::vector<std::string>& texts);

}  // namespace grader::authoring
