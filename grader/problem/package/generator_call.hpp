#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "problem/package/program_files.hpp"

namespace grader::problem {

struct GeneratorCall {
    ProgramSource program;
    /// With {seed} still in them.
    std::vector<std::string> arguments;
    std::uint32_t seed = 0;
    /// How many seeds to try, counting up, before the generator has failed.
    int tries = 1;
    /// Taken instead of its standard output, if it writes this file.
    std::string output_file = "testcase.in";

    bool is_seeded() const;
    std::vector<std::string> arguments_for_try(std::uint32_t attempt) const;
};

bool holds_seed(std::string_view argument);

/// Into words, as a shell splits it.
std::vector<std::string> split_command(std::string_view command);

/// The same seed as BAPCtools gives, so that both make the same data.
std::uint32_t seed_of(const std::string& salt, std::int64_t count, std::string_view command);

}  // namespace grader::problem
