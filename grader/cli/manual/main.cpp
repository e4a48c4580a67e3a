#include <cstdio>

#include "base/files.hpp"
#include "cli/manual/manual.hpp"

int main(int count, char** words) {
    using namespace grader;
    using namespace grader::cli;
    try {
        if (count != 2) throw std::invalid_argument("give the folder to write");
        const fs::path folder = words[1];
        const CommandHelp program = describe_commands();
        write_file_atomically(folder / "grader.1", man_page(program));
        write_file_atomically(folder / "grader.bash", bash_completions(program));
        write_file_atomically(folder / "_grader", zsh_completions(program));
        write_file_atomically(folder / "grader.fish", fish_completions(program));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "write-manual: %s\n", error.what());
        return 1;
    }
}
