def depth(n):
    return 0 if n == 0 else depth(n - 1) + 1
