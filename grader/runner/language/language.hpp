// This file turns a submission's files into a program that can run. Each language is a YAML recipe in
// recipes/.
//
// A toolchain is used only after it has passed its recipe's self-test in the sandbox, so that a broken
// compiler is a fault of the machine and never a student's compile error.
#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <mutex>
#include <stdexcept>

#include "base/parallel.hpp"
#include "runner/language/compile.hpp"
#include "runner/language/program.hpp"
#include "runner/language/recipe.hpp"

namespace grader::runner {

/// This is the language code of a program that is handed in already built.
inline constexpr const char* executable_language = "executable";

/// This exception says that the machine has no toolchain for a language, and how to get one.
struct LanguageMissing : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct LanguageStatus {
    /// The toolchain is unset unless an installation passed the self-test.
    std::optional<Toolchain> toolchain;
    /// Each failure says why an installation on $PATH could not be used.
    std::vector<std::string> failures;
};

/// This class is thread-safe. It must outlive the programs that it builds.
class Languages {
public:
    /// Returns the folder of the user's own recipes, which is in $XDG_CONFIG_HOME or else in ~/.config.
    static std::optional<std::filesystem::path> override_folder();

    Languages(std::vector<Recipe> recipes, Executor& executor);

    Executor& executor() const { return executor_; }
    const std::vector<Recipe>& recipes() const { return recipes_; }

    /// Returns the submission's language code. Throws InputError if the language is unknown or cannot be
    /// detected.
    std::string detect(const Submission& submission) const;
    /// Returns null for a code that has no recipe, such as `executable`.
    const Recipe* find_recipe(const std::string& code) const;
    /// Finds and tests the toolchain on first use, and again after it or its libraries have changed.
    const LanguageStatus& status(const Recipe& recipe, const std::stop_token& stop);
    /// Returns the toolchain with which a program in language `code` is judged again if it is too slow, or
    /// null if none is installed. Throws if that toolchain is installed but does not work.
    const Toolchain* faster_toolchain(const std::string& code, const std::stop_token& stop);
    /// Throws LanguageMissing if the language is not installed, and another exception if it does not work.
    const Toolchain& toolchain_of(const std::string& code, const std::stop_token& stop);
    /// Throws LanguageMissing, InputError as detect() does, or another exception if the toolchain is broken.
    Build build(const Submission& submission, const ToolLimits& limits, const std::stop_token& stop,
                KeptBuilds kept = KeptBuilds::all);
    /// Acts like build(), and adds the problem's `included` files. On success, `submission` is left holding
    /// the files that the compiler was given.
    Build build_including(Submission& submission, const Files& included, const ToolLimits& limits,
                          const std::stop_token& stop, KeptBuilds kept);

private:
    /// Programs point to the Toolchain inside a status, so an old status is kept when a newer one is added.
    struct StatusHistory {
        std::mutex mutex;
        std::deque<LanguageStatus> statuses;
        /// This is the last toolchain that was tried, whether or not it worked. When its files change, $PATH
        /// is searched again.
        std::optional<Toolchain> watched;
        std::chrono::steady_clock::time_point last_check;
    };

    /// Returns null if the language is not installed, and throws if it is installed but does not work.
    const Toolchain* working_toolchain(const Recipe& recipe, const std::stop_token& stop);
    LanguageStatus find_status(const Recipe& recipe, std::optional<Toolchain>& last_offered,
                               const std::stop_token& stop);
    std::optional<std::string> self_test_failure(const Toolchain& toolchain, const std::stop_token& stop);

    std::vector<Recipe> recipes_;
    Executor& executor_;
    OncePerKey<std::string, std::unique_ptr<StatusHistory>> histories_;
};

}  // namespace grader::runner
