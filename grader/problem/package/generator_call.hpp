// This file describes the call of a generator, and computes its seed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "problem/package/program_files.hpp"

namespace grader::problem {

struct GeneratorCall {
    ProgramSource program;
    /// The arguments still hold the placeholder {seed}.
    std::vector<std::string> arguments;
    std::uint32_t seed = 0;
    /// Says how many consecutive seeds to try before the generator counts as failed.
    int tries = 1;
    /// If the generator writes this file, the file is taken in place of its standard output.
    std::string output_file = "testcase.in";
    /// These texts are put around what the generator writes.
    std::string header{};
    std::string footer{};

    bool is_seeded() const;
    std::vector<std::string> arguments_for_try(std::uint32_t attempt) const;
};

bool holds_seed(std::string_view argument);

/// Splits a command into words, as a shell does.
std::vector<std::string> split_command(std::string_view command);

/// Returns the same seed as BAPCtools does, so that both make the same data.
std::uint32_t seed_of(const std::string& salt, std::int64_t count, std::string_view command);

}  // namespace grader::problem
