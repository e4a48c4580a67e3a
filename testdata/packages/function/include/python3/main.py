from solution import larger

a, b = map(int, input().split())
print(larger(a, b))
