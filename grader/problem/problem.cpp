#include "problem/problem.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader::problem {
namespace {

/// Expands the braces in a pattern, so that "a{b, c}" gives "ab" and "ac". Spaces within braces are dropped.
/// fnmatch's own syntax for alternatives (FNM_EXTMATCH) is not used, because it can take exponential time.
std::vector<std::string> without_braces(const std::string& pattern) {
    constexpr std::size_t longest = 1024;
    constexpr std::size_t max_choices = 256;
    std::vector<std::string> done;
    std::vector<std::string> pending = {pattern};
    for (std::size_t made = 0; !pending.empty();) {
        if (pattern.size() > longest || made > 2 * max_choices) {
            throw InputError(
                abridged(pattern, 60),
                fmt::format("is a pattern of more than {} bytes or about {} choices", longest, max_choices),
                "use * instead");
        }
        const std::string next = std::move(pending.back());
        pending.pop_back();
        const std::size_t close = next.find('}', next.find('{'));
        if (close == std::string::npos) {
            done.push_back(next);
            continue;
        }
        const std::size_t open = next.rfind('{', close);
        for (const std::string& choice : split(next.substr(open + 1, close - open - 1), ',')) {
            pending.push_back(next.substr(0, open) + replace_all(choice, " ", "") + next.substr(close + 1));
            ++made;
        }
    }
    return done;
}

}  // namespace

Blob DataFile::read() const {
    if (content_) return *content_;
    const Blob bytes = Blob::refer_to(path_);
    return decode_ ? Blob(with_unix_line_ends(decode_unicode(bytes.view()))) : bytes;
}

std::string with_unix_line_ends(std::string_view text) {
    const bool has_line_feeds = contains(text, "\n");
    std::string clean;
    clean.reserve(text.size());
    for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r')) {
        const std::size_t end = std::min(text.find_first_not_of('\r', at), text.size());
        clean.append(text.substr(0, at));
        if (!has_line_feeds) {
            clean.append(end - at, '\n');
        } else if (end < text.size() && text[end] != '\n') {
            clean.append(end - at, '\r');
        }
        text.remove_prefix(end);
    }
    return clean.append(text);
}

const std::vector<std::string>& show_names() {
    static const std::vector<std::string> names = {"nothing",    "verdict",        "line",
                                                   "everything", "after_due_date", "after_published"};
    return names;
}

const std::string& name_of(Show level) {
    return show_names()[static_cast<std::size_t>(level)];
}

std::optional<Show> show_called(std::string_view word) {
    if (word == "hidden") return Show::nothing;
    if (word == "visible") return Show::everything;
    const auto found = std::ranges::find(show_names(), word);
    if (found == show_names().end()) return std::nullopt;
    return static_cast<Show>(found - show_names().begin());
}

std::string task_type_for(bool is_interactive, bool is_multi_pass, bool submits_answers) {
    if (is_multi_pass) return is_interactive ? "interactive-multi-pass" : "multi-pass";
    if (is_interactive) return "interactive";
    return submits_answers ? "output-only" : "batch";
}

bool matches_whole(const std::string& name, const std::string& pattern) {
    return name == pattern || std::ranges::any_of(without_braces(pattern), [&](const std::string& glob) {
               return ::fnmatch(glob.c_str(), name.c_str(), FNM_PATHNAME) == 0;
           });
}

bool is_selected_by(const std::string& name, const std::string& pattern) {
    const std::size_t slash = name.rfind('/');
    return matches_whole(name, pattern) ||
           (slash != std::string::npos && is_selected_by(name.substr(0, slash), pattern));
}

void Problem::set_time_limit(Duration time) {
    limits.time = time;
    for (TestCase& test : tests) test.time_limit.reset();
}

void Problem::set_memory_limit(Bytes memory) {
    limits.memory = memory;
    for (TestCase& test : tests) test.memory_limit.reset();
}

std::vector<const runner::Submission*> Problem::own_programs() const {
    std::vector<const runner::Submission*> programs;
    programs.reserve(checkers.size());
    for (const runner::Submission& checker : checkers) programs.push_back(&checker);
    for (const auto* program : {&interactor, &static_validator, &custom_grader}) {
        if (*program) programs.push_back(&**program);
    }
    return programs;
}

}  // namespace grader::problem
