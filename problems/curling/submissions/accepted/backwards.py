# Bounds where the stone can be after each throw, with the board as one integer, then searches back from the goal.
import sys

STRIDE = 21  # One spare column keeps the rows apart.
STEPS = (1, -1, STRIDE, -STRIDE)


def shift(cells, step):
    return cells << step if step > 0 else cells >> -step


def fewest_throws(vacant, blocks, start, goal):
    # Hopeful positions: a block that any earlier throw could have hit may be gone, or not.
    stones, passable, entered = [start], [vacant], []
    hit_along = {1: 0, STRIDE: 0}

    def payable(owed, throws):
        for made in range(throws, -1, -1):
            if (owed & ~passable[made]).bit_count() > throws - made:
                return False
        return True

    def can_enter(cell, step, earlier, standing, owed):
        # Later throws hit the `standing` blocks, and cross the `owed` ones, which earlier throws must hit.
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
            # Two throws must pass before the stone can come at a block across the way that it hit it.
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
