# This program weighs correctly, but is too slow because it filters a list of all suspects after every reply.
for _ in range(int(input())):
    stones = list(range(1, int(input()) + 1))
    while stones[1:]:
        c = (len(stones) + 2) // 3
        a, b = stones[0], stones[c]
        print(f"? {a} {b} {c}", flush=True)
        reply = input()
        stones = [x for x in stones if reply == ("left" if x < b else "right" if x < b + c else "equal")]
    print(f"! {stones[0]}", flush=True)
