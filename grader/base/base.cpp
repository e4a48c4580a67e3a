#include "base/base.hpp"

#include <algorithm>

namespace grader {
namespace {

bool is_error(const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error;
}

std::string first_error(const std::vector<Diagnostic>& diagnostics) {
    const auto found = std::ranges::find_if(diagnostics, is_error);
    return found == diagnostics.end() ? "unusable input" : to_string(*found);
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
    std::string text = diagnostic.path;
    if (diagnostic.line > 0) text += ":" + std::to_string(diagnostic.line);
    if (!text.empty()) text += ": ";
    text += diagnostic.message;
    if (!diagnostic.hint.empty()) text += "; " + diagnostic.hint;
    return text;
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(first_error(diagnostics)), diagnostics_(std::move(diagnostics)) {}

InputError::InputError(std::string path, std::string message, std::string hint)
    : InputError({Diagnostic{Severity::error, std::move(path), 0, std::move(message), std::move(hint)}}) {}

void Diagnostics::add(Diagnostic diagnostic) {
    if (std::ranges::find(all_, diagnostic) == all_.end()) all_.push_back(std::move(diagnostic));
}

void Diagnostics::add(const InputError& error) {
    for (const Diagnostic& diagnostic : error.diagnostics()) add(diagnostic);
}

void Diagnostics::error(std::string path, int line, std::string message, std::string hint) {
    add({Severity::error, std::move(path), line, std::move(message), std::move(hint)});
}

void Diagnostics::warning(std::string path, int line, std::string message, std::string hint) {
    add({Severity::warning, std::move(path), line, std::move(message), std::move(hint)});
}

bool Diagnostics::has_errors() const {
    return std::ranges::any_of(all_, is_error);
}

void Diagnostics::throw_if_errors() const {
    if (has_errors()) throw InputError(all_);
}

}  // namespace grader
