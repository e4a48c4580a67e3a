#include "problem/statement/latex_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/display.hpp"
#include "base/text.hpp"
#include "problem/statement/latex_cursor.hpp"

namespace grader::problem {

std::map<std::string, std::string_view> latex_definitions();

namespace {

constexpr int deepest_input = 8;
constexpr const char* editorial_hint = "if it is one, put it in a solution environment; otherwise rename it";

class LatexAssembler {
public:
    LatexAssembler(const StatementSource& source, const Constants& constants, StatementFolder& folder)
        : source_(source), constants_(constants), folder_(folder), place_{source.file} {}

    LatexSource assemble() {
        emit(latex_definitions().at("icpc.tex"));
        if (source_.format != StatementFormat::latex) emit(latex_definitions().at("polygon.tex"));
        if (source_.format == StatementFormat::cms) emit(latex_definitions().at("cms.tex"));
        if (source_.format == StatementFormat::polygon_sections) {
            add_sections();
        } else {
            add_file(source_.file.filename());
        }
        resolve_references();
        return std::move(result_);
    }

private:
    void emit(std::string_view text) {
        for (const char c : text) {
            if (result_.text.empty() || result_.text.back() == '\n') start_line();
            result_.text += c;
            if (c == '\n' && place_.line > 0) ++place_.line;
        }
    }

    void start_line() {
        const std::size_t line = ++result_.line_count;
        if (!result_.runs.empty()) {
            const auto& [first, place] = *result_.runs.rbegin();
            const int next = place.line > 0 ? place.line + static_cast<int>(line - first) : 0;
            if (place_.line == next && place_.file.native() == place.file.native()) return;
        }
        result_.runs.emplace(line, place_);
    }

    void resolve_references() {
        constexpr std::string_view opener = "\\ref{";
        std::string resolved;
        std::string_view rest = result_.text;
        for (std::size_t at = rest.find(opener); at != std::string_view::npos; at = rest.find(opener)) {
            const std::size_t start = at + opener.size();
            const std::size_t end = std::min(rest.find_first_of("{}", start), rest.size());
            const auto label = labels_.find(std::string(rest.substr(start, end - start)));
            const bool is_known = label != labels_.end() && rest.substr(end).starts_with('}');
            resolved.append(rest.substr(0, is_known ? at : start));
            if (is_known) resolved += std::to_string(label->second);
            rest.remove_prefix(is_known ? end + 1 : start);
        }
        result_.text = resolved.append(rest);
    }

    void warn(std::string message, std::string hint) {
        folder_.warn(place_.file, place_.line, std::move(message), std::move(hint));
    }

    /// Calls `use`, and turns its failure to read the file into a warning.
    void with_file(const std::string& name, const std::function<void()>& use) {
        try {
            use();
        } catch (const InputError& error) {
            if (added_by_constants_ > max_added_by_constants) throw;
            const Diagnostic& fault = error.diagnostics().front();
            warn(fmt::format("the file {} {}", in_quotes(name), fault.message), fault.hint);
        }
    }

    void add_sections() {
        const auto add = [&](const std::string& name, std::string_view heading) {
            if (!folder_.has(name)) return;
            emit(fmt::format("\n\n{}\n", heading));
            with_file(name, [&] { add_file(name); });
        };
        add("legend.tex", "");
        add("input.tex", "\\InputFile");
        add("output.tex", "\\OutputFile");
        add("interaction.tex", "\\Interaction");
        add("scoring.tex", "\\Scoring");
        for (int number = 1; folder_.has(fmt::format("example.{:02}", number)); ++number)
            add_example_files(fmt::format("example.{:02}", number), fmt::format("example.{:02}.a", number));
        emit("\n\\remainingsamples\n");
        add("notes.tex", "\\Note");
    }

    void add_file(const std::string& name) {
        if (depth_ == deepest_input) throw InputError(name, "includes itself, or lies too deep");
        std::string text = folder_.read_text(name);
        // Codeforces writes $$$x$$$ for $x$.
        if (source_.format != StatementFormat::latex) text = replace_all(text, "$$$", "$");
        emit("%\n");
        const LatexSource::Place outer = std::exchange(place_, {folder_.path_of(name)});
        ++depth_;
        for (LatexCursor cursor(text); !cursor.rest().empty();) {
            place_.line = cursor.line();
            if (cursor.rest().starts_with('%')) {
                emit(cursor.take_through("\n"));
            } else if (cursor.rest().starts_with('\\')) {
                add_command(cursor);
            } else {
                emit(cursor.take(cursor.rest().find_first_of("%\\")));
            }
        }
        --depth_;
        emit("%\n");
        place_ = outer;
    }

    /// The archives of CMS tasks keep editorials within the statements, and contestants must not see those.
    bool may_hold_editorial() const { return source_.format == StatementFormat::cms; }

    void add_included_file(const std::string& name) {
        if (may_hold_editorial() && ascii_lower(fs::path(name).filename().native()).starts_with("solu"))
            return warn(in_quotes(name) + " seems to be an editorial, and is left out", editorial_hint);
        with_file(name, [&] { add_file(folder_.has(name + ".tex") ? name + ".tex" : name); });
    }

    void add_command(LatexCursor& cursor) {
        const std::string_view command = cursor.take_command();
        const auto argument = [&] { return std::string(trim(cursor.take_argument().value_or(""))); };
        if (command == "\\input" || command == "\\include") {
            add_included_file(argument());
        } else if (command == "\\Solution" && may_hold_editorial() && !cursor.rest().starts_with('}')) {
            warn("\\Solution starts an editorial, so the rest of the file is left out", editorial_hint);
            cursor.take(cursor.rest().size());
        } else if (command == "\\verbatiminput" || command == "\\lstinputlisting") {
            cursor.take_argument('[', ']');
            const std::string name = argument();
            with_file(name,
                      [&] { emit("\\begin{verbatim}\n" + folder_.read_text(name) + "\\end{verbatim}"); });
        } else if (command == "\\constant") {
            add_constant(argument());
        } else if (command == "\\exmpfile") {
            const std::string input = argument();
            add_example_files(input, argument());
        } else if (command == "\\exmp") {
            const std::string input = argument();
            add_example({input, argument()});
        } else if (command == "\\caption") {
            cursor.take_argument('[', ']');
            emit(fmt::format("\\gradercaption{{{} {}}}", float_kind_,
                             last_number_ = ++captions_[float_kind_]));
        } else if (command == "\\label") {
            if (const std::string label = argument(); last_number_ > 0) labels_[label] = last_number_;
        } else if (command == "\\begin") {
            add_environment(argument(), cursor);
        } else {
            add_other_command(command, cursor);
        }
    }

    void add_other_command(std::string_view command, LatexCursor& cursor) {
        if (command == "\\problemname" && !trim(cursor.rest().substr(0, 80)).starts_with('{')) return;
        // \newcommand becomes \renewcommand, so that a statement's own definition wins over one of grader's.
        // Pandoc lets any command be renewed.
        const bool defines = command == "\\newcommand" || command == "\\newenvironment";
        emit(defines ? "\\re" + std::string(command.substr(1)) : command);
        if (command == "\\verb") {
            const std::string_view delimiter = cursor.take(1);
            emit(delimiter);
            emit(cursor.take_through(delimiter));
        } else if (command == "\\url" || command == "\\href") {
            // A URL is copied whole, because "%" starts no comment there.
            if (const auto address = cursor.take_argument()) emit("{" + *address + "}");
        }
    }

    void add_environment(const std::string& name, LatexCursor& cursor) {
        if (name == "solution" && may_hold_editorial()) {
            cursor.take_through("\\end{solution}");
            return;
        }
        emit("\\begin{" + name + "}");
        if (name == "verbatim" || name == "lstlisting" || name == "comment")
            emit(cursor.take_through("\\end{" + name + "}"));
        if (name == "table") float_kind_ = "Table";
        if (name == "figure" || name == "wrapfigure") float_kind_ = "Figure";
    }

    void add_constant(const std::string& name) {
        if (const std::string* value = constants_.find(name)) {
            added_by_constants_ += value->size();
            if (added_by_constants_ > max_added_by_constants) refuse_growth_from_constants(source_.file);
            emit(*value);
        } else {
            warn("there is no constant " + in_quotes(name), "define it in problem.yaml");
            emit("??");
        }
    }

    void add_example(Sample sample) {
        result_.samples.push_back(std::move(sample));
        emit("\\nextsample ");
    }

    void add_example_files(const std::string& input, const std::string& output) {
        Sample sample;
        with_file(input, [&] { sample.input = folder_.read_text(input); });
        with_file(output, [&] { sample.output = folder_.read_text(output); });
        add_example(std::move(sample));
    }

    const StatementSource& source_;
    const Constants& constants_;
    StatementFolder& folder_;
    LatexSource result_;
    LatexSource::Place place_;
    int depth_ = 0;
    Bytes added_by_constants_ = 0;
    std::string float_kind_ = "Figure";
    std::map<std::string, int> captions_;
    int last_number_ = 0;
    std::map<std::string, int> labels_;
};

}  // namespace

LatexSource::Place LatexSource::place_of(std::size_t line) const {
    line = std::clamp<std::size_t>(line, 1, line_count);
    const auto& [first, place] = *std::prev(runs.upper_bound(line));
    return {place.file, place.line > 0 ? place.line + static_cast<int>(line - first) : 0};
}

LatexSource prepare_latex(const StatementSource& source, const Constants& constants,
                          StatementFolder& folder) {
    return LatexAssembler(source, constants, folder).assemble();
}

}  // namespace grader::problem
