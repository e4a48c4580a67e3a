// This validator accepts 1 to 3 square boards, and then the line "0". A test group may pass a smaller
// maximum size.
#include "square_boards.hpp"

int main(int argc, char** argv) {
    constexpr int max_boards = 3;
    const int max_side = argc > 1 ? std::stoi(argv[1]) : 30;
    kit::validate([&](kit::Reader& in) { validator::read_square_boards(in, max_boards, max_side); });
}
