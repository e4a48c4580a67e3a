#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::runner {

/// What must be known of a Java source file to compile and start it, whatever the file is called.
struct JavaOutline {
    /// The public top-level type, which javac wants the file to be named after; empty if there is none.
    std::string public_type;
    /// The classes with a `main` method, named as the `java` command wants them: "pkg.Outer$Inner".
    std::vector<std::string> main_classes;
    /// Those whose `main` is not static or has no parameter, which Java allows since version 25.
    std::vector<std::string> instance_main_classes;
    /// Whether a `main` stands outside any class. The class is then named after the file.
    bool has_main_outside_class = false;
};

JavaOutline outline_java(std::string_view source);

}  // namespace grader::runner
