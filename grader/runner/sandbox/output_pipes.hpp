#pragma once

#include <array>

#include "base/fd.hpp"

namespace grader::runner {

/// Stands between a program and the files that keep its standard output and standard error.
class OutputPipes {
public:
    /// The two files together get at most one byte more than `limit`.
    OutputPipes(int output, int errors, Bytes limit);

    /// The program gets these descriptors as its standard output and standard error.
    std::array<int, 2> write_ends() const { return {write_ends_[0].get(), write_ends_[1].get()}; }

    /// Copies what the program writes, until `end` is readable. Returns false if the program wrote more than
    /// the limit. The pipes are then closed, so that the program gets SIGPIPE.
    bool copy_until(int end);

private:
    /// Returns whether there was anything to copy.
    bool copy_once();

    std::array<int, 2> files_;
    std::array<Fd, 2> read_ends_;
    std::array<Fd, 2> write_ends_;
    Bytes room_;
};

}  // namespace grader::runner
