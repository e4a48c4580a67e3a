// A language turns a submission's files into a program that can run. Languages are YAML recipes (recipes/).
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

/// The language code of a program that comes ready-built.
inline constexpr const char* executable_language = "executable";

/// This machine has no toolchain for a language. The message says how to get one.
struct LanguageMissing : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct LanguageStatus {
    /// Unset unless an installation passed the self-test.
    std::optional<Toolchain> toolchain;
    /// Why each installation before it was passed over.
    std::vector<std::string> failures;
};

/// Safe to use from many threads. It must outlive the programs that it builds.
class Languages {
public:
    /// Where a user's own recipes are: under $XDG_CONFIG_HOME, else under ~/.config.
    static std::optional<std::filesystem::path> override_folder();

    Languages(std::vector<Recipe> recipes, Executor& executor);

    const std::vector<Recipe>& recipes() const { return recipes_; }

    /// The submission's language code. Throws InputError if that is unknown or cannot be told.
    std::string detect(const Submission& submission) const;
    /// Null for a code such as `executable`.
    const Recipe* find_recipe(const std::string& code) const;
    /// Finds and tests the toolchain on first use, and again after it or its libraries have changed.
    const LanguageStatus& status(const Recipe& recipe, const std::stop_token& stop);
    /// The toolchain under which a program in this language is judged again if it is too slow; null if none
    /// works.
    const Toolchain* faster_toolchain(const std::string& code, const std::stop_token& stop);
    /// Throws LanguageMissing, InputError as detect() does, or another exception if the toolchain is broken.
    Build build(const Submission& submission, const ToolLimits& limits, const std::stop_token& stop,
                KeptBuilds kept = KeptBuilds::all);
    /// Likewise, with the files that a problem adds. Leaves in `submission` what the compiler was given.
    Build build_including(Submission& submission, const Files& included, const ToolLimits& limits,
                          const std::stop_token& stop, KeptBuilds kept);

private:
    /// Programs point to the toolchain that built them, so a status stays when a newer one is added.
    struct StatusHistory {
        std::mutex mutex;
        std::deque<LanguageStatus> statuses;
        /// The last toolchain that was offered, whether or not it worked.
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
