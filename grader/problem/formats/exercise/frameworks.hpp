// This file lists the unit-test frameworks, and recognises their test files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/bundle.hpp"
#include "base/text.hpp"

namespace grader::problem {

struct FrameworkTraits {
    /// exercise.yaml names the framework by this word.
    std::string name;
    std::string language;
    /// The framework's tests are in files with these extensions.
    Words extensions;
    /// A test file holds one of these texts.
    std::vector<std::string_view> signs;

    bool is_source(const File& file) const;
    bool has_tests(const File& file) const;
};

const std::vector<FrameworkTraits>& framework_traits();

}  // namespace grader::problem
