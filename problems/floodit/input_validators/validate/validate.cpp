// This validator accepts 1 to 20 square boards, and then the line "0".
#include "square_boards.hpp"

int main() {
    constexpr int max_boards = 20;
    constexpr int max_side = 8;
    kit::validate([](kit::Reader& in) { validator::read_square_boards(in, max_boards, max_side); });
}
