#include "cli/cli.hpp"

int main(int count, char** words) {
    return grader::cli::run_command_line(count, words);
}
