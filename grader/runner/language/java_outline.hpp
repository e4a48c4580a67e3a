#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::runner {

/// A JavaOutline holds what is needed to compile and start a Java source, whatever its file is called.
struct JavaOutline {
    /// javac wants the file to be named after its public top-level type. This name is empty if there is none.
    std::string public_type;
    /// These classes have a `main` method. They are named as the `java` command wants them:
    /// "pkg.Outer$Inner".
    std::vector<std::string> main_classes;
    /// These classes have a `main` that is not static or has no parameter, which Java allows since version
    /// 25.
    std::vector<std::string> instance_main_classes;
    /// This is true if a `main` is declared outside any class. Java then names the class after the file.
    bool has_main_outside_class = false;
};

JavaOutline outline_java(std::string_view source);

}  // namespace grader::runner
