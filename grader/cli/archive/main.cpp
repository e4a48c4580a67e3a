// This program writes the portable copy of grader for the archive, and prints the path of each file that it
// copied. It is linked with all of grader's libraries, and must lie beside grader.
#include <exception>
#include <iostream>

#include "base/files.hpp"
#include "base/portable_copy.hpp"

int main(int count, char** words) try {
    using namespace grader;
    if (count != 2) throw std::runtime_error("the usage is: write-portable-copy FOLDER");
    const fs::path folder = words[1];
    write_file_atomically(folder / portable_launcher_name, portable_launcher, 0755);
    for (const PortableFile& file : portable_files()) {
        write_file_atomically(folder / file.name, read_file(file.source), file.executable ? 0755 : 0644);
        std::cout << file.source.native() << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
