// This program keeps a board for each move in an array of 13, so at() throws in a game of more than 12 moves.
#include <array>
#include <bitset>
#include <iostream>

using Cells = std::bitset<72>;  // Each row has nine bits, so that rows do not touch.
std::array<Cells, 6> colours;
std::array<Cells, 13> history;

Cells play(Cells region, const Cells& colour) {
    for (Cells old; old != region;) {
        old = region;
        region |= (old << 1 | old >> 1 | old << 9 | old >> 9) & colour;
    }
    return region;
}

bool finish(int move, int limit) {
    int needed = move;
    for (const Cells& colour : colours) needed += (colour & ~history[move]).any();
    if (needed == move) return true;
    if (needed > limit) return false;
    for (const Cells& colour : colours) {
        history.at(move + 1) = play(history[move], colour);
        if (history[move + 1] != history[move] && finish(move + 1, limit)) return true;
    }
    return false;
}

int main() {
    std::size_t side, value;
    while (std::cin >> side && side != 0) {
        colours = {};
        for (std::size_t i = 0; i < side * side && std::cin >> value; i++) colours[value].set(i / side * 9 + i % side);
        for (const Cells& colour : colours)
            if (colour[0]) history[0] = play(1, colour);
        int limit = 0;
        while (!finish(0, limit)) limit++;
        std::cout << limit << std::endl;
    }
}
