// The JSON that programs rely on: fields may be added, never changed. docs/commands.md describes it.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/value.hpp>

#include "report/report.hpp"

namespace grader {

namespace json = boost::json;

/// Any bytes as a JSON string, which must be valid UTF-8.
json::value json_text(std::string_view bytes);

/// `fields` after "schema", as one line.
std::string json_document(const json::object& fields);

json::object json_of(const SandboxReport& sandbox);
json::object json_of(const TestResult& test);
json::object json_of(const ProblemReport& problem);
/// Paths within `package` are given relative to it.
json::array json_of(const std::vector<Diagnostic>& diagnostics, const std::filesystem::path& package);

}  // namespace grader
