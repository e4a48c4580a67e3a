#include "judge/exercise/requirements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "judge/exercise/builder.hpp"

namespace grader::judge {
namespace {

/// Remembers the requirements that were found, so that they are not looked for again for each student.
class FoundRequirements {
public:
    bool contains(const Digest& key) {
        const std::lock_guard lock(mutex_);
        return keys_.contains(key);
    }
    void add(const Digest& key) {
        const std::lock_guard lock(mutex_);
        keys_.insert(key);
    }

private:
    std::mutex mutex_;
    std::set<Digest> keys_;
};

bool is_installed(const std::string& name, const runner::Toolchain& toolchain, runner::Executor& executor,
                  const std::stop_token& stop) {
    static FoundRequirements found;
    const Digest key = Digest::of_parts(toolchain.fingerprint, name);
    if (found.contains(key)) return true;
    Words command = bash_command(std::string(harness_files().at("find_requirement.sh")));
    command.insert(command.end(), {"find_requirement", toolchain.recipe->code, toolchain.tool, name});
    runner::Action action = runner::build_action(std::move(command), toolchain, {});
    action.request.collect.clear();
    if (!executor.run_once(action.request, stop).result.exited_with(0)) return false;
    found.add(key);
    return true;
}

std::string how_to_install(const Requirement& requirement, const runner::Toolchain& toolchain) {
    if (!requirement.hint.empty()) return requirement.hint;
    if (!requirement.package.empty()) return "to get it: sudo apt install " + requirement.package;
    if (!toolchain.recipe->python_packages) return "install it with the system's package manager";
    return fmt::format("install it for {}, with pip or as a package of the system", toolchain.tool.native());
}

bool tests_mention(const problem::Exercise& exercise, const char* text) {
    return std::ranges::any_of(exercise.given, [&](const File& file) {
        return is_test_source(exercise, file) && contains(file.content, text);
    });
}

bool brings_catch(const problem::Exercise& exercise) {
    return std::ranges::any_of(exercise.given, [](const File& file) {
        return file.name.ends_with("catch.hpp") || file.name.ends_with("catch_amalgamated.hpp");
    });
}

}  // namespace

bool needs_installed_catch3(const problem::Exercise& exercise) {
    return exercise.framework == "catch2" && !brings_catch(exercise) && !tests_mention(exercise, "catch.hpp");
}

Requirement assertj_requirement() {
    return {"assertj-core", "libassertj-core-java"};
}

std::vector<Requirement> requirements_of_framework(const std::string& framework) {
    if (framework == "pytest") return {{"pytest", "python3-pytest"}};
    if (framework == "junit") return {{"junit-platform-launcher", "junit5"}, {"junit4", "junit4"}};
    if (framework == "gtest") return {{"gtest/gtest.h", "libgtest-dev"}};
    if (framework == "catch2") return {{"catch2/catch.hpp", "catch2", "", "catch2/catch_all.hpp"}};
    return {};
}

std::vector<Requirement> requirements_of(const problem::Exercise& exercise) {
    std::vector<Requirement> all =
        requirements_of_framework(brings_catch(exercise) ? "" : exercise.framework);
    if (needs_installed_catch3(exercise))
        all = {{"catch2/catch_all.hpp", "catch2",
                "the tests need Catch2's version 3, so install that, or include its catch_amalgamated.hpp "
                "and put both amalgamated files among the tests"}};
    else if (exercise.framework == "catch2" && !all.empty())
        all = {
            {"catch2/catch.hpp", "catch2",
             "the tests need Catch2's version 2, so install that, or put its catch.hpp among the tests; "
             "where the package catch2 is version 3, you can also include <catch2/catch_all.hpp> instead"}};
    if (tests_mention(exercise, "org.assertj")) all.push_back(assertj_requirement());
    if (tests_mention(exercise, "gmock/gmock.h")) all.push_back({"gmock/gmock.h", "libgmock-dev"});
    for (const std::string& word : split_words(exercise.build)) {
        if (word == "make" || word == "cmake") all.push_back({word, word});
    }
    if (std::ranges::any_of(exercise.tests,
                            [](const auto& entry) { return entry.second.command.forbids_leaks; }))
        all.push_back({"valgrind", "valgrind"});
    for (const std::string& name : exercise.requirements) all.push_back({name});
    return all;
}

Words lacking_requirements(const std::vector<Requirement>& requirements, const runner::Toolchain& toolchain,
                           runner::Executor& executor, const std::stop_token& stop) {
    Words lacking;
    for (const Requirement& requirement : requirements) {
        if (!is_installed(requirement.name, toolchain, executor, stop) &&
            (requirement.alternative.empty() ||
             !is_installed(requirement.alternative, toolchain, executor, stop)))
            lacking.push_back(fmt::format("{} is not installed; {}", requirement.name,
                                          how_to_install(requirement, toolchain)));
    }
    return lacking;
}

std::optional<std::string> language_that_has(const std::string& name, runner::Languages& languages,
                                             const std::stop_token& stop) {
    for (const char* code : {"python3", "cpp", "java"}) {
        const std::optional<runner::Toolchain>& toolchain =
            languages.status(*languages.find_recipe(code), stop).toolchain;
        if (toolchain && is_installed(name, *toolchain, languages.executor(), stop)) return code;
    }
    return std::nullopt;
}

}  // namespace grader::judge
