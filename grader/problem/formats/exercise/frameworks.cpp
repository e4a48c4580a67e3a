#include "problem/formats/exercise/frameworks.hpp"

#include <algorithm>

#include "base/files.hpp"

namespace grader::problem {

bool FrameworkTraits::is_source(const File& file) const {
    return std::ranges::count(extensions, fs::path(file.name).extension().native()) > 0;
}

bool FrameworkTraits::has_tests(const File& file) const {
    const std::string text = "\n" + file.content;
    return is_source(file) &&
           std::ranges::any_of(signs, [&](std::string_view sign) { return contains(text, sign); });
}

const std::vector<FrameworkTraits>& framework_traits() {
    static const Words cpp_extensions = {".cpp", ".cc", ".cxx", ".c"};
    static const std::vector<FrameworkTraits> traits = {
        {"pytest", "python3", {".py"}, {"TestCase", "def test", "\nclass Test"}},
        {"junit", "java", {".java"}, {"org.junit", "junit.framework"}},
        {"gtest", "cpp", cpp_extensions, {"gtest/gtest.h", "gmock/gmock.h"}},
        {"catch2", "cpp", cpp_extensions, {"catch.hpp", "catch2/", "catch_amalgamated.hpp"}},
        {"unity", "c", {".c"}, {"unity.h"}},
    };
    return traits;
}

}  // namespace grader::problem
