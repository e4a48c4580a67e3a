// The bounds of the input. The rest of this generator is floodit's.
#pragma once

namespace generator {

inline constexpr int max_boards = 3;
inline constexpr int max_side = 30;

}  // namespace generator
