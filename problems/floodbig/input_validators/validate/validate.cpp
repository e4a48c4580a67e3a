// Accepts 1 to 3 square boards, and then the line "0". A test group may pass a smaller maximum size.
#include "square_boards.hpp"

int main(int argc, char** argv) {
    constexpr int max_boards = 3;
    constexpr int max_side = 30;
    validator::check_square_boards(max_boards, argc > 1 ? std::stoi(argv[1]) : max_side);
    return validator::exit_valid;
}
