// This file gives the bounds of floodbig's input. The generator's other files are shared with floodit.
#pragma once

namespace generator {

inline constexpr int max_boards = 3;
inline constexpr int max_side = 30;

}  // namespace generator
