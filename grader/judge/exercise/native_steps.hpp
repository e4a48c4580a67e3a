// This file writes the commands that the steps of a build in C or C++ have in common.
#pragma once

#include <functional>
#include <string>

#include "judge/exercise/builder.hpp"

namespace grader::judge {

Words operator+(Words words, const Words& more);

class NativeSteps {
public:
    explicit NativeSteps(const Builder& builder)
        : builder_(builder), exercise_(builder.exercise), recipe_(*builder.toolchain.recipe) {}

protected:
    /// Returns the start of a command that compiles `source`, with the headers of `files` on its search path.
    Words compiler_for(const std::string& source, const Files& files) const;
    Words sanitizer_flags() const;
    /// Unity's state gets another name for the tests, so that a hand-in cannot end a test with TEST_PASS().
    Words flags_for_tests() const;

    /// Returns the lines that set $packages and $libraries from the exercise's requirements.
    std::string script_start() const;
    /// Returns a line of a step's script. The word $packages stands for what pkg-config says.
    static std::string line_of(const Words& words);

    /// Runs a step that involves the tests. A failure is repeated in the plain way, so that no shortcut can
    /// cause a compile error or change its words.
    Files run_with_shortcut(const std::function<runner::Action(bool is_quick)>& action) const;

    const Builder& builder_;
    const problem::Exercise& exercise_;
    const runner::Recipe& recipe_;
};

}  // namespace grader::judge
