// The area `base` has what every other area needs: units, digests, diagnostics, files, archives, text and
// logging.
//
// This header has the ways in which work ends early. Bad input throws InputError, a request to stop throws
// Cancelled, and any other exception is a fault of the machine. Verdicts are values and never throw.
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
    /// Counted from 1; 0 when the whole file is meant.
    int line = 0;
    std::string message;
    /// What to do about it.
    std::string hint;

    bool operator==(const Diagnostic&) const = default;
};

/// "path:line: message; hint"
std::string to_string(const Diagnostic& diagnostic);

/// The command line, a package or another input cannot be used.
class InputError : public std::runtime_error {
public:
    explicit InputError(std::vector<Diagnostic> diagnostics);
    InputError(std::string path, std::string message, std::string hint = {});

    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

/// Gathers findings, so that a bad package reports all of its faults at once.
class Diagnostics {
public:
    void add(Diagnostic diagnostic);
    void add(const InputError& error);
    void error(std::string path, int line, std::string message, std::string hint = {});
    void warning(std::string path, int line, std::string message, std::string hint = {});

    /// Runs `step`, and keeps any InputError as findings, so that the next step can still be checked. After
    /// 1,000 errors it runs no more steps, and says so.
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
    /// Each finding's index by its hash, so that a repeated one is found without a search through all.
    std::multimap<std::size_t, std::size_t> by_hash_;
    std::size_t errors_ = 0;
};

/// Not a std::exception, so that no handler of faults mistakes it for one.
struct Cancelled {};

inline void throw_if_cancelled(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Cancelled{};
}

}  // namespace grader
