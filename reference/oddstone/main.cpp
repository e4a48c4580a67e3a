// This program is the reference solver for oddstone. It talks to the judge on standard input and output, and
// solver.hpp explains its method.
#include <iostream>
#include <stdexcept>
#include <string>

#include "solver.hpp"

namespace {

constexpr int max_stones = 1'000'000;

int read_count(const std::string& what) {
    int count = 0;
    if (!(std::cin >> count) || count < 1 || count > max_stones)
        throw std::runtime_error("expected a number of " + what + " from 1 to " + std::to_string(max_stones));
    return count;
}

oddstone::Heavier ask_judge(const oddstone::Weighing& weighing) {
    std::cout << "? " << weighing.left << ' ' << weighing.right << ' ' << weighing.count << '\n'
              << std::flush;
    std::string reply;
    std::cin >> reply;
    if (reply == "left") return oddstone::Heavier::left;
    if (reply == "right") return oddstone::Heavier::right;
    if (reply == "equal") return oddstone::Heavier::neither;
    throw std::runtime_error("expected left, right or equal, found \"" + reply + '"');
}

}  // namespace

int main() {
    try {
        for (int rounds = read_count("rounds"); rounds > 0; --rounds) {
            const int heavy = oddstone::find_heavy_stone(read_count("stones"), ask_judge);
            std::cout << "! " << heavy << '\n' << std::flush;
        }
    } catch (const std::exception& error) {
        std::cerr << "reference-oddstone: " << error.what() << '\n';
        return 2;
    }
}
