# This solution first finds a superset of the cells where the stone can be after each throw, and then searches
# backwards from the goal within those cells. A set of cells is one integer, with a bit for each cell.
import sys

STRIDE = 21  # One spare column keeps the rows apart.
STEPS = (1, -1, STRIDE, -STRIDE)


def shift(cells, step):
    return cells << step if step > 0 else cells >> -step


def fewest_throws(vacant, blocks, start, goal):
    # These sets are optimistic: a block that any earlier throw could have hit counts as both gone and standing.
    stones, passable, entered = [start], [vacant], []
    hit_along = {1: 0, STRIDE: 0}

    def payable(owed, throws):
        for made in range(throws, -1, -1):
            if (owed & ~passable[made]).bit_count() > throws - made:
                return False
        return True

    def can_enter(cell, step, earlier, standing, owed):
        # The `standing` blocks must remain, because later throws hit them. The `owed` blocks must be removed by
        # earlier throws, because later throws cross their cells.
        if not cell & entered[earlier][step] or not payable(owed, earlier):
            return False
        while cell & entered[earlier][step]:
            cell = shift(cell, -step)
            if cell & blocks:
                owed |= cell
                if cell & standing or not payable(owed, earlier):
                    return False
            if cell & stones[earlier] and can_rest(cell, earlier, standing, owed):
                return True
        return False

    def can_rest(cell, throws, standing, owed):
        if throws == 0:
            return True
        for step in STEPS:
            hit = shift(cell, step) & blocks & ~standing
            if hit and can_enter(cell, step, throws - 1, standing | hit, owed & ~hit):
                return True
        return False

    for earlier in range(10):
        entered.append({})
        stops = 0
        hit_before = dict(hit_along)
        for step in STEPS:
            # After the stone hits a block, it needs two more throws before it can cross that cell at a right angle.
            free = passable[max(earlier - 2, 0)] | hit_before[abs(step)]
            swept, moving = 0, stones[earlier]
            while moving := shift(moving, step) & free & ~swept:
                swept |= moving
            entered[earlier][step] = swept
            hit = shift(swept, step) & blocks
            hit_along[abs(step)] |= hit
            stops |= shift(hit, -step)
        if any(can_enter(goal, step, earlier, 0, 0) for step in STEPS):
            return earlier + 1
        stones.append(stops)
        passable.append(vacant | hit_along[1] | hit_along[STRIDE])
    return -1


def main():
    numbers = map(int, sys.stdin.read().split())
    while width := next(numbers):
        cells = [0, 0, 0, 0]
        for row in range(next(numbers)):
            for column in range(width):
                cells[next(numbers)] |= 1 << (row * STRIDE + column)
        vacant, blocks, start, goal = cells
        print(fewest_throws(vacant | start | goal, blocks, start, goal))


main()
