#include "authoring/print/typst.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdio>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/base.hpp"
#include "base/display.hpp"
#include "runner/language/program.hpp"
#include "runner/language/toolchain.hpp"

namespace grader::authoring {

std::map<std::string, std::string_view> print_assets();

namespace {

constexpr runner::ToolLimits typst_limits{std::chrono::seconds(120), 2 * GiB, 256 * MiB};

[[noreturn]] void blame_typst(const std::string& subject, const runner::RunOutcome& outcome) {
    const std::string_view said = outcome.errors.view();
    const std::size_t start = said.find("error: ");
    throw InputError(
        subject,
        "cannot be typeset: " + (start == std::string_view::npos
                                     ? "typst " + runner::describe_ending(outcome.result, typst_limits)
                                     : first_lines(said.substr(start + 7), 1)),
        "check its figures and PDF files");
}

/// Typst can embed a PDF from version 0.14 on.
bool is_recent_typst(std::string_view version) {
    const Words words = split_words(version);
    return words.size() > 1 && words[0] == "typst" && !natural_less(words[1], "0.14");
}

}  // namespace

Typst::Typst(runner::Executor& executor, const std::stop_token& stop) : executor_(executor), stop_(stop) {
    const fs::path home = environment_variable("HOME").value_or("/");
    for (const fs::path& folder : {fs::path("/usr/share/fonts"), fs::path("/usr/local/share/fonts"),
                                   home / ".fonts", home / ".local/share/fonts"}) {
        std::error_code error;
        if (!fs::is_directory(folder, error)) continue;
        if (!is_within(folder, "/usr")) executor.host().expose(folder);
        font_options_.push_back("--font-path=" + folder.string());
    }
    for (const fs::path& found : runner::find_on_path("typst")) {
        program_ = fs::canonical(found);
        // A conda environment has the program's libraries beside its bin/.
        const fs::path prefix = program_.parent_path().parent_path();
        if (fs::is_directory(prefix / "conda-meta")) executor.host().expose(prefix / "lib");
        if (!is_within(program_, "/usr")) executor.host().expose(program_);
        if (is_recent_typst(run({"--version"}, {}).output.view())) return;
    }
    throw InputError("typst",
                     program_.empty() ? "is not installed, and printing needs it"
                                      : "is older than 0.14, or does not run in the sandbox",
                     std::string("to get it: ") + typst_advice);
}

runner::RunOutcome Typst::run(const Words& arguments, Files files) {
    runner::RunRequest request;
    request.command.arguments = arguments;
    request.command.arguments.insert(request.command.arguments.begin(), program_);
    request.command.limits = runner::run_limits(typst_limits);
    request.command.limits.stack = 64 * MiB;
    request.files = Blob(pack(std::move(files)));
    return executor_.run_once(request, stop_);
}

runner::RunOutcome Typst::compile(std::string source, Files files, const Words& options) {
    // The fixed date makes the same statements give the same bytes.
    Words arguments = {
        "compile", "main.typ", "-", "--format=pdf", "--ignore-system-fonts", "--creation-timestamp=0",
        "--jobs=1"};
    arguments.insert(arguments.end(), font_options_.begin(), font_options_.end());
    arguments.insert(arguments.end(), options.begin(), options.end());
    files.push_back({"main.typ", false, std::move(source)});
    return run(arguments, std::move(files));
}

Blob Typst::compile_booklet(Files files, const std::string& subject) {
    for (const auto& [name, content] : print_assets()) files.push_back({name, false, std::string(content)});
    const runner::RunOutcome outcome = compile("#include \"booklet.typ\"", std::move(files));
    if (!outcome.result.exited_with(0)) blame_typst(subject, outcome);
    return outcome.output;
}

std::size_t Typst::count_pages(const File& pdf, const std::string& subject) {
    // Typst tells the number of pages only when it is asked for a page that is not there.
    constexpr std::string_view words = "only has ";
    const runner::RunOutcome outcome =
        compile(R"(#image("a.pdf", page: 1000000))", {{"a.pdf", false, pdf.content}});
    std::string_view said = outcome.errors.view();
    if (!contains(said, words)) blame_typst(subject, outcome);
    said.remove_prefix(said.find(words) + words.size());
    std::size_t count = 0;
    std::from_chars(said.data(), said.data() + said.size(), count);
    return count;
}

std::string Typst::characters_without_font(const std::string& text) {
    if (std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; })) return "";
    // A missing character is silently drawn as a box, except in PDF/A, where it is an error. PDF/A cannot
    // embed a PDF, and so is used only for this check.
    const runner::RunOutcome outcome = compile(
        R"(#for letter in read("text").codepoints().dedup().filter(it => it.match(regex("[\p{L}\p{N}\p{P}\p{S}]")) != none) [#letter ])",
        {{"text", false, text}}, {"--pdf-standard=a-2b"});
    Words lacking;
    for (const std::string_view line : split_lines(outcome.errors.view())) {
        const Words parts = split(line, '"');
        if (contains(line, "could not be displayed") && parts.size() >= 3 && lacking.size() < 5)
            lacking.push_back(parts[1]);
    }
    return join(lacking, " ");
}

}  // namespace grader::authoring
