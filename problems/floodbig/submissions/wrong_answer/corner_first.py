# This program takes a shortest way to the far corner, and wrongly assumes that the board is then finished.
import heapq

while n := int(input()):
    colour = {(y, x): c for y in range(n) for x, c in enumerate(input().split())}
    heap = [(0, "", 0, 0, colour.pop((0, 0)))]
    while heap[0][2:4] != (n - 1, n - 1):
        _, moves, y, x, here = heapq.heappop(heap)
        for cell in (y + 1, x), (y, x + 1), (y - 1, x), (y, x - 1):
            if there := colour.pop(cell, None):
                longer = moves if there == here else moves + there
                heapq.heappush(heap, (len(longer), longer, *cell, there))
    print(heap[0][0], *heap[0][1])
