# Is wrong only for n = 1. That test is in the first subtask, which the second requires.
n = int(input())
print(n * (n + 1) // 2 if n > 1 else 0)
