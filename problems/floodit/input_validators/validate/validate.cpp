// Accepts 1 to 20 square boards, and then the line "0".
#include "square_boards.hpp"

int main() {
    constexpr int max_boards = 20;
    constexpr int max_side = 8;
    validator::check_square_boards(max_boards, max_side);
    return validator::exit_valid;
}
