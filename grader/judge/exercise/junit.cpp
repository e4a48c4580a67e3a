// This file builds a hand-in for JUnit 4 and 5, which both run on the system's JUnit Platform.
#include <algorithm>

#include "base/files.hpp"
#include "judge/exercise/framework.hpp"
#include "runner/language/snapshot_plans.hpp"

namespace grader::judge {
namespace {

/// The harness loads the classes of the tests and the hand-in from here, and then deletes them.
constexpr const char* test_classes = ".grader/classes";
constexpr const char* harness_classes = ".grader/harness";
const Words resource_folders = {"tests", "src/test/resources", "src/main/resources"};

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

std::optional<runner::SnapshotPlan> plan_for_junit(Files built, Files harness) {
    // The harness uses hash tables, but never the order of their entries.
    std::erase_if(built, [&](const File& file) { return find_file(harness, file.name) != nullptr; });
    const auto is_read_at_start = [](const File& file) {
        return runner::is_jar(file) || contains(file.name, "META-INF/");
    };
    if (runner::sees_start_of_jvm(built) || std::ranges::any_of(built, is_read_at_start)) return std::nullopt;
    harness.push_back({".grader/warm-up", false, ""});
    // The JVM drops a folder from the class path if it is missing at the start.
    for (const std::string& folder : resource_folders) {
        if (std::ranges::any_of(built, [&](const File& file) { return file.name.starts_with(folder + "/"); }))
            harness.push_back({folder + "/.keep", false, ""});
    }
    return runner::SnapshotPlan{runner::explicit_pause_path, Blob(pack(std::move(harness))),
                                runner::SnapshotPlan::always};
}

runner::Program build_for_junit(const Builder& builder, const Files& handed) {
    const problem::Exercise& exercise = builder.exercise;
    const auto words_for = [&](const std::string& class_path, const char* folder, Words words,
                               const Files& files) {
        words.insert(words.end(), {"-cp", class_path, "-d", folder, "-nowarn"});
        std::ranges::move(paths_with(files, {".java"}), std::back_inserter(words));
        return words;
    };
    Files harness = harness_of("junit/");
    harness = builder.run_own_step(
        builder.compile_command(words_for(class_path_of({}), harness_classes, {}, harness)), harness);

    const Files sources = merged(handed, exercise.given);
    Files built = builder.run_compiler(
        words_for(with_given_jars(class_path_of(exercise), exercise), test_classes, exercise.flags, sources),
        sources, "the Java source does not compile with the tests");
    refuse_own_assertions(built, exercise);
    built = merged(std::move(built), harness);
    std::erase_if(built, [](const File& file) { return file.name.ends_with(".java"); });
    runner::Program program{"", Blob(pack(built)), &builder.toolchain, "grader.Harness"};
    if (builder.toolchain.recipe->snapshots == runner::SnapshotKind::java)
        program.snapshot = plan_for_junit(built, std::move(harness));
    return program;
}

void complete_for_junit(const problem::Exercise& exercise, runner::Command& command) {
    const std::string class_path =
        with_given_jars(harness_classes + (":" + class_path_of(exercise)), exercise) +
        ":.:" + join(resource_folders, ":");
    // The last class path on the command line counts. Build tools also enable assertions for tests.
    command.arguments.insert(command.arguments.end() - 1, {"-ea", "-cp", class_path});
}

}  // namespace

const Framework junit_framework{build_for_junit, std::chrono::seconds(4), complete_for_junit};

}  // namespace grader::judge
