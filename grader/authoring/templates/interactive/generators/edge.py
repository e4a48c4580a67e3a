"""This generator prints n, and a secret at or beside 1 or n. Add a generator for each kind of test."""
import kit

arguments = kit.Arguments()
n = arguments.integer("n")
random = kit.Random(arguments.integer("seed"))

kit.print_line(n, random.pick([1, min(2, n), max(n - 1, 1), n]))
