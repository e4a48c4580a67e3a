// How an output validator is called, and how it gives its verdict.
#pragma once

#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "output_reader.hpp"

namespace checker {

inline constexpr int exit_accepted = 42;
inline constexpr int exit_wrong_answer = 43;
inline constexpr int exit_judge_error = 1;

struct Test {
    std::ifstream input;
    std::ifstream answer;
    OutputReader output;
    /// Ends with a slash.
    std::string feedback_folder;
    /// The test's `output_validator_args`.
    std::vector<std::string> flags;

    /// The input has passed the input validator, so only a missing number is looked for.
    int input_number() {
        int value = 0;
        if (!(input >> value)) throw std::runtime_error("cannot read a number from the test's input");
        return value;
    }

    void write_feedback(const std::string& file, const std::string& line) const {
        std::ofstream(feedback_folder + file) << line << '\n';
    }
};

/// The whole of a validator's `main`. `check` returns a message to accept, and throws WrongAnswer to reject.
/// Any other exception is the package's fault, and must not count against the submission.
inline int run(int argc, char** argv, std::string (*check)(Test&)) {
    if (argc < 4) {
        std::cerr << "usage: VALIDATOR INPUT ANSWER FEEDBACK_DIR/ [FLAG...] < OUTPUT\n";
        return exit_judge_error;
    }
    std::ios::sync_with_stdio(false);
    Test test{.input = std::ifstream(argv[1]),
              .answer = std::ifstream(argv[2]),
              .output = OutputReader(std::cin),
              .feedback_folder = argv[3],
              .flags = {argv + 4, argv + argc}};
    const auto conclude = [&](int status, const std::string& message) {
        test.write_feedback("judgemessage.txt", message);
        return status;
    };
    try {
        return conclude(exit_accepted, check(test));
    } catch (const WrongAnswer& fault) {
        return conclude(exit_wrong_answer, fault.what());
    } catch (const std::exception& error) {
        return conclude(exit_judge_error, error.what());
    }
}

}  // namespace checker
