// What problem.xml may hold: its size limits, and the parts that grader cannot obey.
#pragma once

#include <functional>
#include <pugixml.hpp>
#include <string>

#include "base/base.hpp"

namespace grader::problem {

/// Takes a node, a severity, a message and a hint. It must throw for an error.
using XmlReporter =
    std::function<void(const pugi::xml_node&, Severity, const std::string&, const std::string&)>;

/// Returns the testset that is judged. Whatever would not be read is an error if it can change a verdict or a
/// score, and else a warning.
pugi::xml_node check_problem_xml(const pugi::xml_node& problem, const XmlReporter& report);

}  // namespace grader::problem
