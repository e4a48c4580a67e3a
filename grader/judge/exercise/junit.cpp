// This file builds a hand-in for JUnit 4 and 5, which both run on the system's JUnit Platform.
#include <algorithm>

#include "base/files.hpp"
#include "judge/exercise/framework.hpp"

namespace grader::judge {
namespace {

/// The harness loads the classes of the tests and the hand-in from here, and then deletes them.
constexpr const char* test_classes = ".grader/classes";
constexpr const char* harness_classes = ".grader/harness";

/// The system's jars come first, so that no other class can stand in for one of the framework's.
std::string class_path_of(const problem::Exercise& exercise) {
    Words jars = {"junit-platform-launcher",
                  "junit-platform-engine",
                  "junit-platform-commons",
                  "junit-jupiter-api",
                  "junit-jupiter-engine",
                  "junit-jupiter-params",
                  "junit-vintage-engine",
                  "junit4",
                  "hamcrest",
                  "opentest4j",
                  "apiguardian-api",
                  "univocity-parsers",
                  "assertj-core",
                  "byte-buddy"};
    jars.insert(jars.end(), exercise.requirements.begin(), exercise.requirements.end());
    for (std::string& jar : jars) jar = "/usr/share/java/" + jar + ".jar";
    return join(jars, ":");
}

std::string with_given_jars(const std::string& class_path, const problem::Exercise& exercise) {
    Words paths = paths_with(exercise.given, {".jar"});
    paths.insert(paths.begin(), class_path);
    return join(paths, ":");
}

/// A class in a test's own package hides the class of that name from "import org.junit.*" and from java.lang.
bool would_hide_a_library(const std::string& name, const problem::Exercise& exercise) {
    const auto some_test_has = [&](const std::string& text) {
        return std::ranges::any_of(exercise.given,
                                   [&](const File& given) { return contains(given.content, text); });
    };
    const bool is_used = contains(" Assert Assertions MatcherAssert TestCase ", " " + name + " ") ||
                         (contains(" Math Arrays Objects ", " " + name + " ") && some_test_has(name + "."));
    return is_used && !some_test_has("class " + name + " ") &&
           std::ranges::count(exercise.solution_names, name) == 0;
}

void refuse_own_assertions(const Files& built, const problem::Exercise& exercise) {
    for (const File& file : built) {
        const std::string name = fs::path(file.name).stem();
        if (file.name.starts_with(test_classes) && would_hide_a_library(name, exercise))
            throw BuildFailure{"the hand-in declares a class " + name +
                               ", which would hide the one that the tests use; rename it"};
    }
}

runner::Program build_for_junit(const Builder& builder, const Files& handed) {
    const problem::Exercise& exercise = builder.exercise;
    const auto command_for = [&](const std::string& class_path, const char* folder, Words words,
                                 const Files& files) {
        words.insert(words.end(), {"-cp", class_path, "-d", folder, "-nowarn"});
        std::ranges::move(paths_with(files, {".java"}), std::back_inserter(words));
        return builder.compile_command(std::move(words));
    };
    Files harness = harness_of("junit/");
    harness = builder.run_own_step(command_for(class_path_of({}), harness_classes, {}, harness), harness);

    const Files sources = merged(handed, exercise.given);
    Files built = builder.run_step(command_for(with_given_jars(class_path_of(exercise), exercise),
                                               test_classes, exercise.flags, sources),
                                   sources, "the Java source does not compile with the tests");
    refuse_own_assertions(built, exercise);
    built = merged(std::move(built), std::move(harness));
    std::erase_if(built, [](const File& file) { return file.name.ends_with(".java"); });
    return {"", Blob(pack(std::move(built))), &builder.toolchain, "grader.Harness"};
}

void complete_for_junit(const problem::Exercise& exercise, runner::Command& command) {
    const std::string class_path =
        with_given_jars(harness_classes + (":" + class_path_of(exercise)), exercise) +
        ":.:tests:src/test/resources:src/main/resources";
    // The last class path on the command line counts. Build tools also enable assertions for tests.
    command.arguments.insert(command.arguments.end() - 1, {"-ea", "-cp", class_path});
}

}  // namespace

const Framework junit_framework{build_for_junit, std::chrono::seconds(4), complete_for_junit};

}  // namespace grader::judge
