// This file gives the bounds of floodit's input. They have a file to themselves so that the problem floodbig
// can use the same generator code with other bounds.
#pragma once

namespace generator {

inline constexpr int max_boards = 20;
inline constexpr int max_side = 8;

}  // namespace generator
