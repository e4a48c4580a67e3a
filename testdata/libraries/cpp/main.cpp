// Reads the name of a small program and runs it. "list" prints the names.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <random>
#include <set>
#include <thread>

namespace fs = std::filesystem;
using std::cout;

void copying() {
    fs::copy_file("data.txt", "copy.txt");
    fs::copy("notes", "other", fs::copy_options::recursive);
    cout << std::ifstream("copy.txt").rdbuf() << std::ifstream("other/old.txt").rdbuf() << fs::remove_all("other");
}

void walking() {
    fs::create_directories("a/b/c");
    fs::create_directory_symlink("../../notes", "a/b/link");
    fs::create_hard_link("data.txt", "a/hard");
    std::set<fs::path> found;
    for (const auto& entry : fs::recursive_directory_iterator("a", fs::directory_options::follow_directory_symlink))
        found.insert(fs::relative(entry));
    for (const fs::path& path : found) cout << path << fs::is_directory(path) << '\n';
}

void attributes() {
    fs::permissions("data.txt", fs::perms::owner_all);
    fs::resize_file("data.txt", 3);
    const auto earlier = fs::last_write_time("data.txt") - std::chrono::hours(1);
    fs::last_write_time("data.txt", earlier);
    cout << static_cast<int>(fs::status("data.txt").permissions()) << fs::file_size("data.txt")
         << (fs::last_write_time("data.txt") == earlier) << (fs::space(".").available > 0);
}

void temporary_folder() {
    const fs::path start = fs::current_path();
    const fs::path folder = fs::temp_directory_path() / ("library" + std::to_string(std::random_device()()));
    fs::create_directories(folder);
    fs::current_path(folder);
    std::ofstream("file") << "text";
    cout << fs::file_size(folder / "file");
    fs::current_path(start);
    cout << fs::remove_all(folder);
}

void files_in_threads() {
    std::jthread threads[8];
    for (int i = 0; i < 8; ++i) {
        threads[i] = std::jthread([i] {
            for (int round = 0; round < 20; ++round) std::ofstream(std::to_string(i), std::ios::app) << i;
        });
    }
    for (int i = 0; i < 8; ++i) threads[i].join(), cout << fs::file_size(std::to_string(i));
}

void streams_by_name() {
    std::fstream file("notes/old.txt", std::ios::in | std::ios::out | std::ios::trunc);
    file << 12 << std::flush;
    std::ofstream("/dev/null") << "nothing";
    std::ofstream("/dev/stdout") << std::ifstream("notes/old.txt").rdbuf();
}

int main() {
    const std::map<std::string, void (*)()> programs = {
        {"copying", copying}, {"walking", walking}, {"attributes", attributes},
        {"temporary_folder", temporary_folder}, {"files_in_threads", files_in_threads},
        {"streams_by_name", streams_by_name}};
    std::string wanted;
    std::cin >> wanted;
    for (const auto& [name, run] : programs) {
        if (wanted == "list") cout << name << '\n';
        if (wanted == name) run();
    }
}
