#pragma once

#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "judge/reports/report.hpp"

namespace grader::authoring {

/// Adds up which of the validators' bounds the tests reach.
class BoundTally {
public:
    /// `overview` is in the format of testlib's overview log. Tests whose validator gets other `arguments`,
    /// as in groups with their own limits, are counted apart. A sample may reach a bound, but need not.
    void add(std::string_view overview, const std::string& arguments, bool is_sample = false);
    std::vector<judge::UnreachedBound> unreached() const;

private:
    struct Use {
        bool is_reached = false;
        /// Empty if it varies.
        std::string value;
        bool is_only_for_samples = true;
    };
    /// By arguments, name, and whether it is the upper bound.
    std::map<std::tuple<std::string, std::string, bool>, Use> uses_;
};

}  // namespace grader::authoring
