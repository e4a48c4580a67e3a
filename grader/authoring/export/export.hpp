// This file writes any problem as a self-contained package in one of the ICPC formats.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "problem/package/package.hpp"
#include "problem/package/statement_source.hpp"

namespace grader::authoring {

/// `domjudge` is `legacy` with DOMjudge's settings file, and with no folder around it in the zip.
enum class ExportFormat { modern, legacy, domjudge };

struct ExportedFile {
    problem::DataFile content;
    bool executable = false;
};

struct Export {
    /// Maps a path in the package to its file.
    std::map<std::string, ExportedFile> files;
    /// Lists what the target format cannot express. If there is any loss, judging the export may give
    /// different results.
    std::set<std::string> losses;
    /// Lists what is left out without changing any result.
    std::set<std::string> omissions;
    /// Maps a test's name in the problem to its name in the export. A test that is exported both as a sample
    /// and as a secret test maps to its secret name.
    std::map<std::string, std::string> test_names;

    /// Maps a group's name in the problem to its folder beneath data/, unless the group had to be split.
    std::map<std::string, std::string> group_folders;

    void add(const std::string& path, std::string text, bool executable = false);
    void add(const std::string& folder, const Files& tree);
};

/// Returns a statement as a PDF, or nothing if it cannot be typeset here.
using Typesetter = std::function<std::optional<Blob>(const problem::StatementSource& source)>;

/// `with_tests` is the package's problem with all its test files made. The same package always gives the same
/// export.
Export export_package(const problem::Package& original, const problem::Problem& with_tests,
                      ExportFormat format, const Typesetter& typeset = {});

/// Exports the tests, with their settings and those of their groups. Returns the lines to add to
/// problem.yaml.
std::string export_data(const problem::Package& package, const problem::Problem& problem, ExportFormat format,
                        Export& result);

/// Exports the validators, checkers, custom grader and included files. Other judges' programs get wrapper
/// scripts that translate their protocol to ICPC's.
void export_programs(const problem::Package& package, ExportFormat format, Export& result);

/// Returns the texts as a YAML list on one line.
std::string yaml_list(const std::vector<std::string>& texts);

}  // namespace grader::authoring
