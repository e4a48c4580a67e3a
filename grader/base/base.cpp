#include "base/base.hpp"

#include <algorithm>
#include <functional>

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
    const std::size_t hash = std::hash<std::string>()(to_string(diagnostic));
    const auto [first, last] = by_hash_.equal_range(hash);
    if (std::any_of(first, last, [&](const auto& entry) { return all_[entry.second] == diagnostic; })) return;
    by_hash_.emplace(hash, all_.size());
    errors_ += is_error(diagnostic) ? 1 : 0;
    all_.push_back(std::move(diagnostic));
}

bool Diagnostics::gives_up() {
    constexpr std::size_t max_errors = 1000;
    if (errors_ < max_errors) return false;
    error("", 0, "checking stopped after " + std::to_string(max_errors) + " errors", "mend those first");
    return true;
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
    return errors_ > 0;
}

void Diagnostics::throw_if_errors() const {
    if (has_errors()) throw InputError(all_);
}

}  // namespace grader
