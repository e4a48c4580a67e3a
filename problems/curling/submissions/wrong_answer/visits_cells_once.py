# This breadth-first search never returns to a cell, although different blocks may be gone by then.
import sys
from collections import deque


def solve(board):
    start = next(cell for cell, content in board.items() if content == 2)
    queue, seen = deque([(start, frozenset())]), {start}
    while queue:
        stone, gone = queue.popleft()
        for step in (1, -1, 1j, -1j):
            ahead = stone + step
            while ahead in gone or board.get(ahead) in (0, 2):
                ahead += step
            if board.get(ahead) == 3:
                return len(gone) + 1
            if ahead in board and ahead - step not in seen and len(gone) < 9:
                seen.add(ahead - step)
                queue.append((ahead - step, gone | {ahead}))
    return -1


tokens = map(int, sys.stdin.read().split())
while w := next(tokens):
    h = next(tokens)
    print(solve({complex(x, y): next(tokens) for y in range(h) for x in range(w)}))
