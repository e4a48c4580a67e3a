# This program tries every pair of moves on copies of the board, which is too slow for the large boards.
def region(board):
    cells, todo = {(0, 0)}, [(0, 0)]
    for y, x in todo:
        for cell in (y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x):
            if cell not in cells and board.get(cell) == board[0, 0]:
                cells.add(cell)
                todo.append(cell)
    return cells


def painted(board, colour):
    return board | dict.fromkeys(region(board), colour)


def outlook(board):
    return max(len(region(painted(board, colour))) for colour in "012345"), len(region(board))


while n := int(input()):
    board = {(y, x): colour for y in range(n) for x, colour in enumerate(input().split())}
    moves = []
    while len(region(board)) < n * n:
        board = max((painted(board, colour) for colour in "012345"), key=outlook)
        moves.append(board[0, 0])
    print(len(moves), *moves)
