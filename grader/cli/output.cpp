#include "cli/output.hpp"

#include <unistd.h>

#include <cstdio>
#include <system_error>

#include "base/fd.hpp"
#include "base/log.hpp"

namespace grader::cli {

void print(std::string_view text) {
    try {
        write_all(STDOUT_FILENO, text);
    } catch (const std::system_error& error) {
        throw std::system_error(error.code(), "cannot write to standard output");
    }
}

void print_aside(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void print_diagnostics(const std::vector<Diagnostic>& diagnostics) {
    const Style style = Style::for_stream(STDERR_FILENO);
    for (const Diagnostic& diagnostic : diagnostics) {
        if (!log::is_quiet() || diagnostic.severity == Severity::error)
            print_aside(judge::render_diagnostic(diagnostic, style));
    }
}

Style output_style() {
    return Style::for_stream(STDOUT_FILENO);
}

}  // namespace grader::cli
