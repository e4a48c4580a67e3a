"""This program calls the part of the kit that the environment variable KIT_CASE names.

driver.cpp does the same in C++.
"""
import os
import sys

import kit


def read_input(form, reader):
    if form == "read-array":
        n = reader.integer("n", 0, 3)
        reader.line_break()
        kit.print_line(reader.integers("a", n, -5, 5))
    elif form == "read-wide":
        kit.print_line(reader.integer("x", -2**63, 2**63 - 1))
    elif form == "read-decimal":
        kit.print_line(reader.decimal("x", -0.1, 1e9, 1, 20))
    elif form == "read-text":
        kit.print_line(reader.word("name", "abc", 1, 3))
        reader.space()
        kit.print_line(reader.line("motto", "ab ", 0, 5))
    else:
        pairs = 0
        while not reader.skip("end\n"):
            top = reader.integer("top", 1, 9)
            reader.space()
            reader.require(reader.integer("part", 1, top) != 7, "seven is unlucky")
            reader.line_break()
            pairs += 1
        reader.bounded("pairs", pairs, 1, 2)


def draw(shape, arguments):
    random = kit.Random(arguments.integer("seed"))
    n = arguments.integer("n")
    low, high = arguments.range("m")
    lines_of = {
        "real": lambda: [random.real()],
        "chance": lambda: ["yes" if random.chance(n) else "no"],
        "pick": lambda: [random.pick([n, low, high])],
        "range": lambda: [arguments.range("m").draw(random)],
        "sample": lambda: [random.sample(n, low, high)],
        "array": lambda: [random.array(n, low, high)],
        "permutation": lambda: [random.permutation(n)],
        "string": lambda: [random.string(n, kit.lowercase)],
        "grid": lambda: random.grid(n, low, "..#"),
        "tree": lambda: [random.tree(n)],
        "deep_tree": lambda: [random.deep_tree(n, low)],
        "shallow_tree": lambda: [random.shallow_tree(n, low)],
        "graph": lambda: [random.graph(n, low)],
        "connected": lambda: [random.graph(n, low, connected=True)],
    }
    for _ in range(arguments.integer("times", 1, 10_000)):
        kit.print_lines(lines_of[shape]())


def check_output(judge):
    judge.tell("limit", judge.input.integer("limit"))
    judge.output.enter("case 1")
    kind = judge.output.choice("a kind", ["integer", "decimal", "word", "größe"])
    if kind == "decimal":
        judge.accept_with_multiplier(judge.output.decimal("x", 0, 1), "a share")
    if kind == "word":
        judge.accept(kit.text_of(judge.output.word("w", 3), judge.flags))
    if kind == "größe":
        number = judge.output.integer("x", -2**31, 2**31 - 1)
        judge.accept(kit.text_of(number, int(judge.output.word("w", 3) == "sí")))
    value = judge.output.integer("x", -9, 9)
    if value != judge.answer.integer("x", -9, 9):
        judge.reject("differs")
    judge.accept_with_score(value, "equal")


name = os.environ["KIT_CASE"]
if name == "judge":
    check_output(kit.Judge())
if len(sys.argv) == 1:
    kit.validate(lambda reader: read_input(name, reader))
draw(name, kit.Arguments())
