// The end-to-end tests run the real `grader` program, with real compilers, in a folder of their own.
#pragma once

#include <boost/json/value.hpp>
#include <map>

#include "support/test_folder.hpp"

namespace grader::testing {

namespace json = boost::json;

using Words = std::vector<std::string>;

struct Finished {
    /// The exit status, or 128 plus the signal.
    int status = 0;
    std::string out;
    std::string err;

    /// Standard output, which must be one valid JSON object.
    json::value json() const;
    /// From the JSON of `judge` or `verify`.
    json::value submission(std::size_t index = 0) const;
};

inline void PrintTo(const Finished& finished, std::ostream* out) {
    *out << "status " << finished.status << "\n" << finished.out << finished.err;
}

MATCHER_P(ExitsWith, status, "") {
    return arg.status == status;
}

/// A started `grader`.
class Running {
public:
    Running(pid_t pid, Fd out, Fd err) : pid_(pid), out_(std::move(out)), err_(std::move(err)) {}

    pid_t pid() const { return pid_; }
    /// On both streams.
    std::string printed_so_far() const {
        return read_at(out_.get(), 0, file_size(out_.get())) + read_at(err_.get(), 0, file_size(err_.get()));
    }
    bool has_ended() const;
    Finished wait() const;

private:
    pid_t pid_;
    Fd out_;
    Fd err_;
};

class GraderTest : public ::testing::Test {
protected:
    /// The folder starts with copies from testdata/: the problem "sum", and "submissions" for it.
    GraderTest();

    /// In a process group of its own. `terminal` takes the place of both output streams.
    Running start(const Words& arguments, std::string_view input = "", int terminal = -1) const;
    /// Likewise, any program by its path.
    Running start_program(Words command, std::string_view input = "", int terminal = -1) const;
    Finished grader(const Words& arguments, std::string_view input = "") const {
        return start(arguments, input).wait();
    }

    /// A bash script, which stops at its first failure.
    Finished shell(const std::string& script) const {
        return start_program({"/bin/bash", "-ec", script}).wait();
    }

    /// Judges one file on "sum", and returns "VERDICT message".
    std::string verdict_of(const std::string& name, std::string_view source, const Words& flags = {}) const;
    std::string verdict_of_path(const std::string& problem, const std::string& path,
                                const Words& flags = {}) const;

    /// Adds a program that `./run test` installs from conda-forge to $PATH. Returns false if that program is
    /// not there.
    bool use_conda_tool(const std::string& package);
    /// Instead of the one that tests share.
    void use_empty_cache() { environment["GRADER_CACHE_DIR"] = files.path("cache"); }

    TestFolder files;
    /// The words that start grader, which a test may wrap or replace.
    Words program = {built_program("grader")};
    std::map<std::string, std::string> environment;
};

std::string text_of(const json::value& value);
/// One field of each test of a submission, as JSON text without quotes.
Words each_test(const json::value& submission, const char* field);

/// A C program for "sum" that runs `before` and `after` around the right answer.
std::string c_sum(const std::string& before, const std::string& after = "", const std::string& globals = "");

}  // namespace grader::testing
