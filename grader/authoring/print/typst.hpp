// This file runs Typst in the sandbox, where it has no network and sees only the fonts and the files that it
// is given.
#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>
#include <string>

#include "base/blob.hpp"
#include "base/bundle.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "runner/exec/exec.hpp"

namespace grader::authoring {

inline constexpr const char* typst_advice =
    "micromamba create -p ~/typst -c conda-forge typst, and add ~/typst/bin to PATH";
inline constexpr const char* fonts_advice =
    "sudo apt install fonts-noto-core fonts-noto-cjk, or put fonts in ~/.fonts";

class Typst {
public:
    /// Throws InputError if no Typst of version 0.14 or later is on $PATH.
    Typst(runner::Executor& executor, const std::stop_token& stop);

    const fs::path& program() const { return program_; }

    /// These functions throw an InputError about `subject` if Typst fails.
    Blob compile_booklet(Files files, const std::string& subject);
    std::size_t count_pages(const File& pdf, const std::string& subject);

    /// Returns a few of the text's characters that no font has, or "" if all can be shown.
    std::string characters_without_font(const std::string& text);

private:
    runner::RunOutcome run(const Words& arguments, Files files);
    /// Compiles main.typ to standard output.
    runner::RunOutcome compile(std::string source, Files files, const Words& options = {});

    runner::Executor& executor_;
    const std::stop_token& stop_;
    fs::path program_;
    Words font_options_;
};

}  // namespace grader::authoring
