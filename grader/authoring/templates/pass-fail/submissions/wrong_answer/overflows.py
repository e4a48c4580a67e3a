# This program keeps the sum in 32 bits. Add a submission here for each mistake that the tests must catch.
input()
total = sum(map(int, input().split()))
print((total + 2**31) % 2**32 - 2**31)
