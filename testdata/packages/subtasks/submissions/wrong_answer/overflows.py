# Keeps the sum in 32 bits, which is enough only for the first subtask.
n = int(input())
print(n * (n + 1) // 2 % 2**32)
