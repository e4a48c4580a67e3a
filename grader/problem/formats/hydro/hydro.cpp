#include "problem/formats/hydro/hydro.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problem/formats/foreign_formats.hpp"
#include "problem/formats/hydro/subtasks.hpp"
#include "problem/formats/olympiad/markdown_statement.hpp"
#include "problem/formats/olympiad/sources.hpp"
#include "problem/formats/olympiad/subtasks.hpp"
#include "problem/formats/program_roles.hpp"
#include "problem/formats/settings.hpp"
#include "problem/package/testlib.hpp"

namespace grader::problem {
namespace {

/// Returns grader's code for one of Hydro's, such as "cc.cc17o2" or "py.py3".
std::string language_of_hydro_code(const std::string& code) {
    static const std::map<std::string, std::string> codes = {
        {"cc", "cpp"},     {"pas", "pascal"}, {"py", "python3"},    {"rs", "rust"},  {"kt", "kotlin"},
        {"hs", "haskell"}, {"rb", "ruby"},    {"js", "javascript"}, {"cs", "csharp"}};
    const std::string family = code.substr(0, code.find('.'));
    return codes.contains(family) ? codes.at(family) : family;
}

class HydroReader {
public:
    HydroReader(Package& package, Yaml config, Diagnostics& diagnostics)
        : package_(package),
          problem_(package.problem),
          config_(std::move(config)),
          diagnostics_(diagnostics) {}

    void read() {
        check_keys();
        const std::string type =
            config_["type"]
                ? config_["type"].choice({"default", "interactive", "communication", "submit_answer"})
                : "default";
        if (type == "interactive") {
            problem_.task_type = "interactive";
            problem_.protocol = Protocol::hydro;
            problem_.interactor = judging_program("interactor");
        } else if (type == "communication") {
            problem_.task_type = "communication";
            problem_.protocol = Protocol::cms;
            problem_.interactor = judging_program("manager");
            problem_.channels = {static_cast<unsigned>(config_["num_processes"].integer(
                                     1, runner::max_communicating_processes)),
                                 false, false};
        } else {
            read_checker();
        }
        package_.conventions.solution_makes_answers = !problem_.interactor;
        if (type == "submit_answer") problem_.task_type = "output-only";
        if (type == "submit_answer" && (!config_["subType"] || config_["subType"].text() != "multi"))
            config_["type"].fail(
                "submit_answer is read only with subType: multi, which takes a file for each test",
                "add that line");
        if (const std::string stem = type == "default" ? stream_file_name(config_["filename"]) : "";
            !stem.empty()) {
            problem_.input_file = stem + ".in";
            problem_.output_file = stem + ".out";
        }
        read_submissions_settings();
        if (const Yaml validator = config_["validator"])
            package_.input_validators = {task_program(
                package_,
                named_file(package_.data, (validator.is_map() ? validator["file"] : validator).text(),
                           validator))};
        read_hydro_subtasks(config_, package_, diagnostics_);
    }

private:
    void check_keys() {
        const Words unread = {"multi_pass", "time_limit_rate", "memory_limit_rate", "redirect",
                              "answers",    "target",          "template"};
        Words harmless = {"detail", "score", "key"};
        harmless.insert(harmless.end(), unread.begin(), unread.end());
        check_settings(config_,
                       split_words("type subType time memory filename checker_type checker interactor "
                                   "manager validator num_processes "
                                   "user_extra_files judge_extra_files cases subtasks langs"),
                       harmless, diagnostics_);
        for (const std::string& key : unread) {
            if (const Yaml value = config_[key]; value && !(value.is_map() && value.entries().empty()))
                diagnostics_.add(value.diagnostic(Severity::error,
                                                  key + " can change a verdict, and grader does not read it",
                                                  "remove it"));
        }
    }

    runner::Submission judging_program(const char* key) const {
        if (!config_[key])
            config_.fail(fmt::format("the problem needs its {}", key),
                         fmt::format("name its file, as in \"{0}: {0}.cpp\"", key));
        const Yaml name = config_[key].is_map() ? config_[key]["file"] : config_[key];
        runner::Submission program;
        if (contains(name.text(), ".") || fs::exists(package_.data / name.text())) {
            program = task_program(package_, named_file(package_.data, name.text(), name)).read();
        } else {
            // A name without an extension is one of the checkers that come with testlib.
            const fs::path standard =
                shared_testlib_folder() / "checkers" / (stream_file_name(name) + ".cpp");
            if (!fs::exists(standard))
                name.fail(in_quotes(name.text()) +
                              " is one of testlib's own checkers, which the problem does not have",
                          "put it at " + standard.native());
            program = ProgramSource{standard.filename(), {standard}}.read();
        }
        for (const char* feature :
             {"HYDRO_", "\"user_code\"", "\"code\"", "nextpass.in", "\"score(", "\"status(", "score.txt"}) {
            if (contains(program.files.front().content, feature))
                name.fail(fmt::format("{} uses {}, a feature of Hydro that grader lacks", name.text(),
                                      replace_all(feature, "\"", "")),
                          "rewrite it without that");
        }
        for (const Yaml& extra : config_["judge_extra_files"].items())
            put_file(program.files, extra_file(extra));
        return program;
    }

    File extra_file(const Yaml& name) const {
        const fs::path path = named_file(package_.data, name.text(), name);
        return {path.filename(), false, read_file(path)};
    }

    void read_checker() {
        static const std::map<std::string, Protocol> protocols = {
            {"testlib", Protocol::hydro}, {"kattis", Protocol::icpc}, {"hustoj", Protocol::hustoj},
            {"lemon", Protocol::lemon},   {"qduoj", Protocol::qduoj}, {"syzoj", Protocol::syzoj}};
        const Yaml type = config_["checker_type"];
        const std::string name =
            type
                ? type.choice({"default", "strict", "testlib", "kattis", "hustoj", "lemon", "qduoj", "syzoj"})
                : "default";
        if (protocols.contains(name)) {
            problem_.protocol = protocols.at(name);
            problem_.checkers = {judging_program("checker")};
        } else if (config_["checker"]) {
            diagnostics_.add(config_["checker"].diagnostic(
                Severity::warning, "the checker is not used, since checker_type is " + name,
                "add \"checker_type: testlib\""));
        } else if (!type) {
            refuse_loose_checker();
        }
    }

    void refuse_loose_checker() const {
        for (const fs::path& file : entries_of(package_.data)) {
            if (is_task_program(file) &&
                announced_role(package_.data, file.filename()) == ProgramRole::checker)
                throw InputError(file, "seems to be a checker, but config.yaml names none",
                                 "give checker and checker_type there, or remove this file");
        }
    }

    void read_submissions_settings() {
        for (const Yaml& name : config_["user_extra_files"].items()) {
            File file = extra_file(name);
            if (file.name == "compile.sh" || file.name == "execute.sh")
                name.fail(file.name + " replaces Hydro's command for a language, and grader does not run it",
                          "let submissions include the grader as a header");
            put_file(problem_.included["default"], std::move(file));
        }
        for (const std::string& code : config_["langs"].texts()) {
            if (const std::string language = language_of_hydro_code(code);
                std::ranges::count(problem_.languages, language) == 0)
                problem_.languages.push_back(language);
        }
    }

    Package& package_;
    Problem& problem_;
    Yaml config_;
    Diagnostics& diagnostics_;
};

/// The statement is problem.md, or problem_en.md and the like. Its figures are in additional_file/.
Statements list_hydro_statements(const fs::path& root) {
    Statements found;
    for (const fs::path& file : entries_of(root)) {
        const std::string stem = file.stem();
        if (file.extension() != ".md" || (stem != "problem" && !stem.starts_with("problem_"))) continue;
        StatementSource& source = found.sources.emplace_back(
            markdown_statement(file, stem == "problem" ? "" : replace_all(stem.substr(8), "_", "-")));
        source.markdown = replace_all(checked_value(source.markdown), "file://", "additional_file/");
    }
    const Yaml title =
        fs::exists(root / "problem.yaml") ? Yaml::load(root / "problem.yaml")["title"] : Yaml();
    if (title.is_text()) found.titles.emplace("", title.text());
    return found;
}

bool holds_any_key(const fs::path& file, const Words& keys) {
    const std::string text = "\n" + (fs::is_regular_file(file) ? start_of_text(file) : "");
    return std::ranges::any_of(keys,
                               [&](const std::string& key) { return contains(text, "\n" + key + ":"); });
}

}  // namespace

bool is_hydro_problem(const fs::path& root) {
    const Words keys = {"time",  "memory",     "checker",  "checker_type", "subtasks",
                        "cases", "interactor", "filename", "type"};
    return holds_any_key(root / "config.yaml", keys) || fs::exists(root / "testdata/config.yaml") ||
           fs::exists(root / "testdata/config.yml") ||
           (fs::is_directory(root / "testdata") && holds_any_key(root / "problem.yaml", {"pid", "nSubmit"}));
}

void load_hydro_problem(Package& package, const Answers& /*answers*/, Diagnostics& diagnostics) {
    if (fs::is_directory(package.root / "testdata")) package.data = package.root / "testdata";
    const fs::path file =
        package.data / (fs::exists(package.data / "config.yaml") ? "config.yaml" : "config.yml");
    if (!fs::exists(file) && fs::exists(package.data / "config.ini"))
        throw InputError(package.data / "config.ini",
                         "is Vijos's form of the settings, which grader does not read",
                         "write them as config.yaml");
    if (package.data != package.root && fs::exists(package.root / "config.yaml"))
        throw InputError(package.root / "config.yaml", "is not beside the tests, so it would not be read",
                         "move it into testdata/");
    use_olympiad_conventions(package,
                             (fs::exists(file) ? file : package.data).lexically_relative(package.root));
    Conventions& conventions = package.conventions;
    conventions.list_statements = list_hydro_statements;
    conventions.attachments_folder = "additional_file";
    conventions.validator_place = conventions.solution_place = "";
    package.problem.is_scored = package.problem.has_whole_scores = true;
    HydroReader(package, fs::exists(file) ? Yaml::load(file) : Yaml::parse("", file), diagnostics).read();
}

}  // namespace grader::problem
