# This program needs too many guesses. Add a submission here for each mistake that the tests must catch.
import sys

for guess in range(1, int(input()) + 1):
    print(guess, flush=True)
    if sys.stdin.readline().strip() != "higher":
        break
