#pragma once

#include <algorithm>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "base/typed_number.hpp"
#include "cli/subcommand.hpp"

namespace grader::cli {

/// Adds the flags that commands have in common, each in one wording.
class Flags {
public:
    Flags(Subcommand command, Options& options) : command_(command), options_(options) {
        command_.flag("--json", options_.json, "Print one JSON object");
        command_.flag("-v,--verbose", options_.verbose, "Say more");
        command_.flag("-q,--quiet", options_.quiet, "Print only results and errors");
    }

    Flags& sandbox() {
        choice("--sandbox", options_.host.isolation,
               {runner::Isolation::namespaces, runner::Isolation::landlock, runner::Isolation::none},
               "How programs are isolated");
        choice("--limits", options_.host.limiting,
               {runner::Limiting::cgroup2, runner::Limiting::cgroup1, runner::Limiting::watch},
               "How their time and memory are limited");
        return *this;
    }

    Flags& jobs() {
        number("-j,--jobs", "N", options_.jobs, 1U, 256U,
               "Programs to run at once; the default is one for each core");
        return *this;
    }

    Flags& queue_login() {
        text("--queue-credentials", "FILE", options_.queue_credentials,
             "A file with USER:PASSWORD for the queue");
        text("--queue-ca", "FILE", options_.authority, "Use TLS, and trust this certificate, as PEM");
        return *this;
    }

    Flags& coordinator() {
        text("--queue", "URL", options_.queue,
             "Have the workers on this NATS server judge, instead of this machine");
        queue_login();
        number("--queue-deadline", "SECONDS", options_.queue_deadline, 1.0, 3600.0,
               "A job goes to another worker after this much silence; the default is 30");
        return *this;
    }

    Flags& metrics() {
        text("--metrics", "HOST:PORT", options_.metrics,
             "Answer /health and /metrics there; a port alone is on 127.0.0.1");
        return *this;
    }

    Flags& limits() {
        number("--time-limit", "SECONDS", options_.time_limit, min_time_limit_seconds, max_time_limit_seconds,
               "CPU time for each run");
        number("--memory-limit", "MIB", options_.memory_limit, Bytes{1}, max_size_limit / MiB,
               "Memory for each run");
        return *this;
    }

    Flags& language() {
        text("--language", "CODE", options_.language, "The language, where file endings do not tell it");
        text("--entry-point", "NAME", options_.entry_point, "The file or class that the program starts in");
        return *this;
    }

    Flags& solution(const std::string& help) {
        text("--solution", "FILE", options_.solution, help);
        return *this;
    }

    Flags& checker() {
        number("--output-limit", "MIB", options_.output_limit, Bytes{1}, max_size_limit / MiB,
               "Output for each run");
        text("--compare", "'FLAG...'", options_.compare_flags,
             "Flags for comparing output, such as 'float_tolerance 1e-6'");
        text("--checker", "FILE", options_.checker, "An output validator to use instead of the problem's");
        return *this;
    }

    Flags& checking() {
        checker();
        command_.repeated("--tests", "NAME", options_.tests,
                          "Only this test or group; \"*\" is a wildcard; may be repeated");
        return *this;
    }

    Flags& hand_ins() {
        text("--roster", "FILE", options_.roster, "The class list, as CSV");
        text("--layout", "auto|canvas|moodle|blackboard|brightspace|plain|gradescope", options_.layout,
             "How the hand-ins are named");
        command_.repeated("--base", "PATH", options_.base,
                          "Starter code, which is no sign of copying; may be repeated");
        command_.repeated("--earlier", "HANDINS", options_.earlier,
                          "Compare with an earlier year's too; may be repeated");
        return *this;
    }

    Flags& feedback() {
        text("--show", "nothing|verdict|line|everything", options_.show,
             "What students see of secret tests; the default is line");
        text("--language", "CODE", options_.language,
             "A language to prefer, such as pypy3, or to install on Gradescope");
        return *this;
    }

    Flags& judging() {
        checking();
        command_.flag("--all-tests", options_.all_tests, "Do not stop at the first failure");
        command_.flag("--rerun", options_.rerun, "Reuse builds, but no timed run");
        return *this;
    }

    Flags& searching(const std::string& default_seconds) {
        number("--seconds", "N", options_.seconds, min_time_limit_seconds, max_time_limit_seconds,
               "How long to go on; the default is " + default_seconds);
        command_.repeated("--generator", "'COMMAND {seed}'", options_.generators,
                          "Make inputs with this, instead of the package's generators; may be repeated");
        number("--seed", "N", options_.seed, 0U, 0x7fff'ffffU, "The first seed; the default is 1");
        command_.flag("--save", options_.save, "Add the inputs that are found to the package");
        return solution("Trust this solution, instead of the package's");
    }

    Flags& shrinking() {
        number("--cases", "N", options_.cases, std::uint64_t{1}, std::uint64_t{1'000'000'000'000},
               "Stop after this many cases");
        number("--shrink-seconds", "N", options_.shrink_seconds, 0.0, max_time_limit_seconds,
               "How long to shrink at most; the default is 60");
        text("--output", "FILE", options_.output, "Write the input that is found to this file");
        return *this;
    }

    template <class Target>
    void text(const std::string& name, const std::string& kind, Target& target, const std::string& help) {
        command_.setting(name, kind, help, [&target](const std::string& value) { target = value; });
    }

    template <class Target, class Number>
    void number(const std::string& name, const std::string& kind, Target& target, Number least, Number most,
                const std::string& help) {
        command_.setting(name, kind, help, [=, &target](const std::string& value) {
            target = read_number(split(name, ',').front(), value, least, most);
        });
    }

    template <class Kind>
    void choice(const std::string& name, std::optional<Kind>& target, const std::vector<Kind>& kinds,
                const std::string& help) {
        std::vector<std::string> names = {"auto"};
        for (const Kind kind : kinds) names.push_back(to_string(kind));
        command_.setting(name, join(names, "|"), help, [=, &target](const std::string& value) {
            const auto index = static_cast<std::size_t>(std::ranges::find(names, value) - names.begin());
            if (index == names.size())
                throw InputError(name, "cannot be " + in_quotes(value), suggestion(value, names));
            target = index == 0 ? std::nullopt : std::optional(kinds[index - 1]);
        });
    }

private:
    Subcommand command_;
    Options& options_;
};

}  // namespace grader::cli
