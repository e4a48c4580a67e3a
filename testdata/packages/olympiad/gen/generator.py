"""Print COUNT numbers from LOW to HIGH."""
import random
import sys

count, low, high = map(int, sys.argv[1:])
random.seed(" ".join(sys.argv[1:]))
print(count)
print(*(random.randint(low, high) for _ in range(count)))
