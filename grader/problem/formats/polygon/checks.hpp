// This file checks problem.xml for its size limits, and for the parts that grader cannot obey.
#pragma once

#include <functional>
#include <pugixml.hpp>
#include <string>

#include "base/base.hpp"

namespace grader::problem {

/// Reports a finding, given a node, a severity, a message and a hint. The function must throw for an error.
using XmlReporter =
    std::function<void(const pugi::xml_node&, Severity, const std::string&, const std::string&)>;

/// Returns the testset that is judged. A part that would not be read is an error if it can change a verdict
/// or a score, and otherwise a warning.
pugi::xml_node check_problem_xml(const pugi::xml_node& problem, const XmlReporter& report);

}  // namespace grader::problem
