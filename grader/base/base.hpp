// The library `base` has what the rest of grader needs: units, digests, diagnostics, files, archives, text
// and logging.
//
// This header defines the ways in which work ends early. Bad input throws InputError, a request to stop
// throws Cancelled, and any other exception is a fault of the machine. A verdict is a value, and is never
// thrown.
#pragma once

#include <map>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

namespace grader {

enum class Severity { warning, error };

struct Diagnostic {
    Severity severity = Severity::error;
    std::string path;
    /// The line is counted from 1, and 0 stands for the whole file.
    int line = 0;
    std::string message;
    /// The hint tells the user what to do about the fault.
    std::string hint;

    bool operator==(const Diagnostic&) const = default;
};

/// Formats a diagnostic as "path:line: message; hint", and leaves out a path, line or hint that is missing.
std::string to_string(const Diagnostic& diagnostic);

/// An InputError says that the command line, a package or another input cannot be used.
class InputError : public std::runtime_error {
public:
    explicit InputError(std::vector<Diagnostic> diagnostics);
    InputError(std::string path, std::string message, std::string hint = {});

    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

/// Diagnostics collects errors and warnings, so that a bad package reports all of its faults at once. A
/// diagnostic that is added twice is kept once.
class Diagnostics {
public:
    void add(Diagnostic diagnostic);
    void add(const InputError& error);
    void error(std::string path, int line, std::string message, std::string hint = {});
    void warning(std::string path, int line, std::string message, std::string hint = {});

    /// Runs `step`, and collects the diagnostics of an InputError that it throws, so that the next step can
    /// still be checked. After 1,000 errors, further steps are skipped, and a last error says so.
    template <class Step>
    void attempt(Step step) {
        if (gives_up()) return;
        try {
            step();
        } catch (const InputError& error) {
            add(error);
        }
    }

    bool has_errors() const;
    void throw_if_errors() const;
    const std::vector<Diagnostic>& all() const { return all_; }

private:
    bool gives_up();

    std::vector<Diagnostic> all_;
    /// Maps each diagnostic's hash to its index in `all_`, so that a repeat is found without a linear search.
    std::multimap<std::size_t, std::size_t> by_hash_;
    std::size_t errors_ = 0;
};

/// Cancelled is thrown when work is asked to stop. It is not a std::exception, so that a handler for faults
/// does not catch it.
struct Cancelled {};

inline void throw_if_cancelled(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Cancelled{};
}

}  // namespace grader
