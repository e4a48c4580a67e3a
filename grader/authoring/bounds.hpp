#pragma once

#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "judge/reports/report.hpp"

namespace grader::authoring {

/// Records which of the input validators' bounds the tests reach.
class BoundTally {
public:
    /// Adds one test. `overview` is in the format of testlib's overview log. Tests whose validator gets
    /// different `arguments`, as in groups with their own limits, are counted apart. A sample can mark a
    /// bound as reached, but a bound that occurs only in samples is never reported.
    void add(std::string_view overview, const std::string& arguments, bool is_sample = false);
    std::vector<judge::UnreachedBound> unreached() const;

private:
    struct Use {
        bool is_reached = false;
        /// The value is empty if it varies.
        std::string value;
        bool is_only_for_samples = true;
    };
    /// The key is the validator's arguments, the bound's name, and whether it is the upper bound.
    std::map<std::tuple<std::string, std::string, bool>, Use> uses_;
};

}  // namespace grader::authoring
