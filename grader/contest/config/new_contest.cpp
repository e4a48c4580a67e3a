#include "contest/config/new_contest.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "base/timestamp.hpp"
#include "contest/config/assets.hpp"
#include "contest/config/contest_files.hpp"
#include "contest/config/record.hpp"
#include "contest/config/slips.hpp"

namespace grader::contest {
namespace {

std::string new_contest_yaml(const std::string& name, Scoring scoring) {
    const std::string id = id_from_words(name, "-");
    const Timestamp next_week = current_time() + std::chrono::weeks(1);
    std::string text(setup_assets().at("contest.yaml"));
    for (const auto& [key, value] : {std::pair{"id", quoted_value(id.empty() ? "contest" : id)},
                                     {"zone", local_time_zone()},
                                     {"date", iso_timestamp(next_week).substr(0, 10)},
                                     {"type", scoring == Scoring::ioi ? "score" : "pass-fail"},
                                     {"name", quoted_value(name)}})
        text = replace_all(text, fmt::format("{{{{{}}}}}", key), value);
    return text;
}

}  // namespace

std::vector<std::string> new_contest(const fs::path& folder, Scoring scoring,
                                     const std::function<void(const fs::path&)>& make_problem) {
    std::error_code error;
    if (folder.empty() ||
        (fs::exists(folder, error) && !(fs::is_directory(folder, error) && entries_of(folder).empty())))
        throw InputError(folder, "is there already", "choose a new or an empty folder");
    make_problem(folder / "problems" / "example");

    // A fresh repository may already have a .gitignore, whose lines are kept.
    const fs::path ignore = folder / ".gitignore";
    const std::string ignored = fs::exists(ignore, error) ? read_contest_file(ignore) + "\n" : "";
    const std::vector<std::pair<std::string, std::string>> files = {
        {"contest.yaml", new_contest_yaml(base_name(folder), scoring)},
        {"problems.yaml", std::string(setup_assets().at("problems.yaml"))},
        {".gitignore", fmt::format("{}/state/\n/accounts.yaml\n/{}\n", ignored, slips_file_name)}};
    std::vector<std::string> names;
    for (const auto& [name, content] : files) {
        try {
            write_file_atomically(folder / names.emplace_back(name), content);
        } catch (const std::system_error& failure) {
            throw InputError(folder, "cannot be written: " + failure.code().message(),
                             "choose another folder");
        }
    }
    return names;
}

}  // namespace grader::contest
