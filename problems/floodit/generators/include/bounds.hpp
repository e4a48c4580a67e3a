// The bounds of the input. They stand apart so that floodbig can use these generators with its own.
#pragma once

namespace generator {

inline constexpr int max_boards = 20;
inline constexpr int max_side = 8;

}  // namespace generator
