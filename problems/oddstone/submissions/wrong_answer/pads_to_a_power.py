# This program finds the stone's number digit by digit in base 3, and so weighs stones that do not exist.
import sys

for _ in range(int(input())):
    n, stone = int(input()), 1
    for place in (3**k for k in range(12, -1, -1) if 3**k < n):
        print("?", stone, stone + place, place, flush=True)
        reply = sys.stdin.readline().strip()
        if not reply:
            sys.exit()
        stone += place * ["left", "right", "equal"].index(reply)
    print("!", stone, flush=True)
