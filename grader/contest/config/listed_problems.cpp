#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "contest/config/readers.hpp"

namespace grader::contest {
namespace {

constexpr RecordKeys problem_keys = {
    "problem", "id label name ordinal color rgb time_limit memory_limit output_limit code_limit",
    "short_name letter colour timelimit package uuid test_data_count max_score statement attachments probid "
    "externalid"};

/// Returns the colour as "#rrggbb", or an empty string if the text is not a colour.
std::string as_rgb(std::string_view text) {
    const std::string digits = ascii_lower(text.substr(text.starts_with('#') ? 1 : 0));
    if (digits.find_first_not_of("0123456789abcdef") != std::string::npos) return "";
    if (digits.size() == 3) return fmt::format("#{0}{0}{1}{1}{2}{2}", digits[0], digits[1], digits[2]);
    return digits.size() == 6 ? "#" + digits : "";
}

void read_balloon(const KeyedRecord& record, ContestProblem& problem, Diagnostics& diagnostics) {
    problem.color = record.text("color colour");
    if (problem.color.starts_with('#') && !as_rgb(problem.color).empty())
        problem.rgb = as_rgb(std::exchange(problem.color, ""));
    if (const Yaml rgb = record["rgb"]) {
        problem.rgb = as_rgb(record.text("rgb"));
        if (problem.rgb.empty())
            rgb.fail("rgb cannot be " + in_quotes(record.text("rgb")), "write it like '#ff8800'");
    } else if (record.map().has("rgb")) {
        Diagnostic empty = record.map()["rgb"].diagnostic(Severity::warning, "rgb has no value",
                                                          "put it in quotes, since # starts a comment");
        if (!empty.path.ends_with(".json")) diagnostics.add(std::move(empty));
    }
}

/// Finds a problem's package. The ICPC specification puts an archive into problems/ID/, but people often put
/// the unpacked package there, so both work.
fs::path find_listed_package(const KeyedRecord& record, const fs::path& contest, const std::string& id) {
    std::vector<std::string> archives = {id + ".zip", id + ".kpp", "package.zip"};
    if (const Yaml files = record["package"]; files.is_list() && !files.items().empty()) {
        const std::string name = KeyedRecord(files.items().front(), "package").text("filename");
        if (!name.empty() && !contains(name, "/")) archives.insert(archives.begin(), name);
    }
    std::error_code error;
    const auto is_file = [&](const fs::path& path) { return fs::is_regular_file(path, error); };
    const std::vector<fs::path> folders = {contest / "problems" / id, contest / id};
    for (const fs::path& folder : folders) {
        if (is_file(folder / "problem.yaml") || is_file(folder / "problem.xml")) return folder;
    }
    for (const fs::path& folder : folders) {
        for (const std::string& name : archives) {
            if (is_file(folder / name)) return folder / name;
        }
        for (const char* ending : {".zip", ".kpp"}) {
            if (is_file(folder.native() + ending)) return folder.native() + ending;
        }
    }
    std::vector<std::string> present;
    for (const fs::path& folder : folders) {
        if (fs::is_directory(folder, error)) return folder;
        if (fs::is_symlink(folder, error))
            throw InputError(folder, "is a link that leads nowhere", "mend it, or copy the package there");
        for (const fs::path& entry : entries_of(folder.parent_path())) present.push_back(entry.stem());
    }
    record.map().fail(
        fmt::format("the problem {} has no package", in_quotes(id)),
        suggestion_or(id, present, fmt::format("put it in problems/{0}/ or problems/{0}.zip", id)));
}

void read_listed_limits(const KeyedRecord& record, ListedProblem& listed, Diagnostics& diagnostics) {
    const auto read_size = [&](const char* key, Bytes unit, std::optional<Bytes>& limit) {
        if (const Yaml value = record[key]) diagnostics.attempt([&] { limit = value.size_in(unit); });
    };
    if (const Yaml value = record["time_limit timelimit"])
        diagnostics.attempt([&] { listed.time_limit = value.seconds(); });
    read_size("memory_limit", MiB, listed.memory_limit);
    read_size("output_limit", MiB, listed.output_limit);
    read_size("code_limit", KiB, listed.code_limit);
}

/// Sorts and numbers the problems. Problems without a label get the first free letters.
void number_problems(std::vector<ListedProblem>& problems) {
    std::ranges::stable_sort(problems, {},
                             [](const ListedProblem& listed) { return listed.problem.ordinal; });
    std::set<std::string> taken;
    for (const ListedProblem& listed : problems) taken.insert(folded(listed.problem.label));
    std::int64_t ordinal = 0;
    std::size_t letter = 0;
    for (ListedProblem& listed : problems) {
        listed.problem.ordinal = ++ordinal;
        while (listed.problem.label.empty()) {
            const std::string label = default_label(letter++);
            if (!taken.contains(folded(label))) listed.problem.label = label;
        }
    }
}

}  // namespace

void read_listed_problems(const Yaml& file, ContestFolder& contest, Diagnostics& diagnostics) {
    UniqueTexts ids("id");
    UniqueTexts labels("label");
    // A problem without an ordinal is sorted right after the problem that is listed above it.
    std::int64_t ordinal = 0;
    for_each_record(file, problem_keys, diagnostics, [&](const KeyedRecord& record, std::size_t) {
        ListedProblem listed;
        ContestProblem& problem = listed.problem;
        diagnostics.attempt([&] {
            problem.id = record.id("id short_name");
            ids.claim(problem.id, record.map());
            listed.package = find_listed_package(record, contest.path, problem.id);
        });
        diagnostics.attempt([&] {
            problem.label = record.text("label letter");
            if (!problem.label.empty()) labels.claim(problem.label, record["label letter"]);
        });
        diagnostics.attempt([&] { read_balloon(record, problem, diagnostics); });
        read_listed_limits(record, listed, diagnostics);
        problem.name = record.text("name");
        if (const Yaml given = record["ordinal"]) ordinal = given.integer(0, 1'000'000);
        problem.ordinal = ordinal;
        contest.problems.push_back(std::move(listed));
    });
    if (contest.place == ContestPlace::alone &&
        std::ranges::none_of(file.items(), [](const Yaml& item) { return static_cast<bool>(item); }))
        file.fail("lists no problem", R"(add a line "- id: NAME" for each)");
    number_problems(contest.problems);
}

}  // namespace grader::contest
