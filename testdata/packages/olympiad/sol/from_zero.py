# @check-accepted: samples positive
# @check-wrong-answer: any
input()
print(max(0, *map(int, input().split())))
