#include "problem/formats/exercise/cases.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/pattern.hpp"

namespace grader::problem {
namespace {

/// A larger file is data, which is not searched for the names of other files.
constexpr Bytes max_script_size = 64 * KiB;

/// Returns whether `name` stands in the text as a whole file name, or as the start of a path.
bool mentions(std::string_view text, const std::string& name) {
    for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
        const std::size_t end = at + name.size();
        if ((at == 0 || !is_name_character(text[at - 1], "_-.")) &&
            (end == text.size() || !is_name_character(text[end], "_-.")))
            return true;
    }
    return false;
}

const std::string& content_of_named(const Yaml& name, CaseFiles& files) {
    if (const File* file = files.take(name.text())) return file->content;
    Words known;
    for (const File& file : files.all()) known.push_back(without_tests_folder(file.name));
    const std::string near = near_match(name.text(), known);
    name.fail("there is no file " + in_quotes(name.text()) + " in tests/",
              near.empty() ? "put the file there" : "did you mean " + in_quotes(near) + "?");
}

const std::string& number_in(const Yaml& value) {
    if (!Rational::parse(value.text()))
        value.fail(in_quotes(value.text()) + " is no number", "write one like 2.5");
    return value.text();
}

class CaseReader {
public:
    CaseReader(CaseFiles& files, Diagnostics& diagnostics) : files_(files), diagnostics_(diagnostics) {}

    ListedTest read(const Yaml& entry) {
        entry.check_keys({"name", "run", "stdin", "stdout", "stderr", "exit", "files", "leaks", "points",
                          "show", "time_limit"},
                         diagnostics_);
        if (!entry["run"])
            entry.fail("this case has no command", "add one like \"run: ./program input.txt\"");
        CommandCase& command = listed_.test.command;
        command.run = entry["run"].text();
        listed_.name = trim(entry["name"] ? entry["name"].text() : first_lines(command.run, 1));
        listed_.settings = read_test_settings(entry);
        read_input(entry["stdin"]);
        command.files = files_.take_mentioned(command.run + "\n" + command.input);
        read_status(entry["exit"]);
        command.forbids_leaks = entry["leaks"] && entry["leaks"].choice({"fail", "ignore"}) == "fail";
        for (const char* stream : {"stdout", "stderr"}) {
            if (entry.has(stream)) read_checks({stream}, entry[stream]);
        }
        for (const auto& [name, expected] : entry["files"].entries()) {
            if (!is_safe_relative_path(name.text()))
                name.fail(in_quotes(name.text()) + " is outside the working folder",
                          "give a path like out/a.txt");
            read_checks({name.text(), /*is_file=*/true}, expected);
        }
        // Without any check, a program that does nothing would pass.
        if (command.checks.empty() && !entry["exit"]) take_from_solution({"stdout"});
        return std::move(listed_);
    }

private:
    void read_input(const Yaml& input) {
        if (input.is_map()) input.check_keys({"file"}, diagnostics_);
        if (input.is_map() || input.is_text()) {
            listed_.test.command.input =
                input.is_text() ? input.text() : as_unix_text(content_of_named(input["file"], files_));
        } else {
            for (const std::string& line : input.texts()) listed_.test.command.input += line + "\n";
        }
    }

    void read_status(const Yaml& status) {
        CommandCase& command = listed_.test.command;
        if (!status) return;
        if (status.text() == "any" || status.text() == "nonzero") {
            command.min_status = status.text() == "any" ? 0 : 1;
            command.max_status = highest_exit_status;
        } else {
            command.min_status = command.max_status =
                static_cast<int>(status.integer(0, highest_exit_status));
        }
    }

    void add_check(OutputCheck check, MatcherKind kind, Words texts) {
        check.matcher = {kind, std::move(texts)};
        listed_.test.command.checks.push_back(std::move(check));
    }

    void take_from_solution(const OutputCheck& check) {
        listed_.checks_from_solution.push_back(listed_.test.command.checks.size());
        add_check(check, MatcherKind::text, {""});
    }

    void read_checks(const OutputCheck& check, const Yaml& expected) {
        if (!expected || (expected.is_map() && expected.entries().empty())) {
            take_from_solution(check);
        } else if (expected.is_map()) {
            expected.check_keys({"text", "exact", "file", "exact_file", "contains", "lacks", "lines", "regex",
                                 "last_number", "tolerance", "from"},
                                diagnostics_);
            for (const auto& [key, value] : expected.entries()) read_matcher(check, key.text(), expected);
        } else {
            // Under `files` a bare text names the file that holds the expected content.
            add_check(check, MatcherKind::text,
                      {check.is_file ? decode_unicode(content_of_named(expected, files_)) : expected.text()});
        }
    }

    void read_matcher(const OutputCheck& check, const std::string& key, const Yaml& matchers) {
        const Yaml value = matchers[key];
        if (key == "text" || key == "exact") {
            add_check(check, key == "text" ? MatcherKind::text : MatcherKind::exact, {value.text()});
        } else if (key == "file") {
            add_check(check, MatcherKind::text, {decode_unicode(content_of_named(value, files_))});
        } else if (key == "exact_file") {
            add_check(check, MatcherKind::exact, {content_of_named(value, files_)});
        } else if (key == "contains" || key == "lacks") {
            for (const std::string& text : searched_texts(value, /*splits_lines=*/false))
                add_check(check, key == "lacks" ? MatcherKind::lacks : MatcherKind::contains, {text});
        } else if (key == "lines") {
            add_check(check, MatcherKind::lines, searched_texts(value, /*splits_lines=*/true));
        } else if (key == "regex") {
            add_check(check, MatcherKind::regex, {checked_regex(value)});
        } else if (key == "last_number") {
            add_check(check, MatcherKind::last_number,
                      {number_in(value), matchers["tolerance"] ? number_in(matchers["tolerance"]) : "0"});
        } else if (key == "from") {
            value.choice({"solution"});
            take_from_solution(check);
        } else if (key == "tolerance" && !matchers.has("last_number")) {
            value.fail("a tolerance belongs to last_number", "add last_number, or remove the tolerance");
        }
    }

    static Words searched_texts(const Yaml& value, bool splits_lines) {
        Words texts = splits_lines && value.is_text() ? split(value.text(), '\n') : value.texts();
        std::erase_if(texts, [](const std::string& text) { return trim(text).empty(); });
        if (texts.empty()) value.fail("there is no text to look for", "give one");
        return texts;
    }

    static const std::string& checked_regex(const Yaml& value) {
        try {
            matches_somewhere(value.text(), "");
        } catch (const std::invalid_argument& fault) {
            value.fail(in_quotes(value.text()) + " " + fault.what(),
                       "put a backslash before each of ( ) [ ] that stands for itself");
        }
        return value.text();
    }

    CaseFiles& files_;
    Diagnostics& diagnostics_;
    ListedTest listed_;
};

}  // namespace

std::string as_unix_text(const std::string& content) {
    const std::string text = decode_unicode(content);
    return text.find('\0') == std::string::npos ? with_unix_line_ends(text) : content;
}

std::string without_tests_folder(const std::string& name) {
    constexpr std::string_view folder = "tests/";
    return name.starts_with(folder) ? name.substr(folder.size()) : name;
}

const File* CaseFiles::take(const std::string& name) {
    const File* file = find_file(files_, "tests/" + name);
    if (file == nullptr) file = find_file(files_, name);
    if (file != nullptr) taken_.insert(file->name);
    return file;
}

Files CaseFiles::take_mentioned(std::string_view text) {
    Files mentioned;
    for (const File& file : files_) {
        if (!mentions(text, without_tests_folder(file.name))) continue;
        taken_.insert(file.name);
        mentioned.push_back(file);
    }
    // A script or a list of commands may in turn name a file that another case has taken.
    for (std::size_t read = 0; read < mentioned.size(); ++read) {
        if (mentioned[read].content.size() > max_script_size) continue;
        for (const File& file : files_) {
            if (mentions(mentioned[read].content, without_tests_folder(file.name)) &&
                find_file(mentioned, file.name) == nullptr)
                mentioned.push_back(file);
        }
    }
    return mentioned;
}

Files CaseFiles::rest() const {
    Files rest = files_;
    std::erase_if(rest, [&](const File& file) { return taken_.contains(file.name); });
    return rest;
}

TestSettings read_test_settings(const Yaml& entry) {
    TestSettings settings;
    if (const Yaml points = entry["points"]) {
        points.number(0, 1e6);
        settings.points = Rational::parse(points.text());
    }
    if (const Yaml show = entry["show"]) {
        settings.show = show_called(show.text());
        if (!settings.show) show.choice(show_names());
    }
    if (entry["time_limit"]) settings.time_limit = entry["time_limit"].seconds();
    return settings;
}

std::vector<ListedTest> read_cases(const Yaml& list, CaseFiles& files, Diagnostics& diagnostics) {
    std::vector<ListedTest> cases;
    std::set<std::string> names;
    for (const Yaml& entry : list.items()) {
        diagnostics.attempt([&] {
            cases.push_back(CaseReader(files, diagnostics).read(entry));
            if (!names.insert(cases.back().name).second)
                entry.fail("an earlier case is also called " + in_quotes(cases.back().name),
                           "give each case a name of its own");
        });
    }
    return cases;
}

}  // namespace grader::problem
