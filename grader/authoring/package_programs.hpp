#pragma once

#include "judge/judge.hpp"
#include "package/package.hpp"

namespace grader {

/// A package's generators, validators and solutions, each read and built once, on first use.
/// Safe to use from many threads.
class PackagePrograms {
public:
    PackagePrograms(const Package& package, const Tools& tools) : package_(package), tools_(tools) {}

    /// Stands for the program's source.
    const Digest& digest(const ProgramSource& source);

    struct Run {
        ActionResult outcome;
        /// "generators/tree.py 5 exited with status 1", and the end of its standard error on further lines.
        std::string account;
    };

    /// Runs under generous limits. Throws InputError if the program does not compile.
    Run run(const ProgramSource& source, const Words& arguments, const Blob& input,
            const std::stop_token& stop, Files files = {});

    /// What each input validator that refuses the test's input says. Those that cannot be run here get a
    /// warning; nothing is returned if that is all of them.
    std::optional<std::vector<std::string>> refusals_of(const TestCase& test, Diagnostics& findings,
                                                        const std::stop_token& stop);

private:
    const Submission& submission(const ProgramSource& source);

    const Package& package_;
    const Tools& tools_;
    OncePerKey<std::string, Submission> sources_;
    OncePerKey<std::string, Digest> digests_;
    OncePerKey<std::string, Build> builds_;
};

}  // namespace grader
