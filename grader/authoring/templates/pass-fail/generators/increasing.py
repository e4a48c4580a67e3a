"""This generator prints n different numbers from low to high, in order. Add one for each kind of test."""
import kit

arguments = kit.Arguments()
n = arguments.integer("n")
random = kit.Random(arguments.integer("seed"))

kit.print_line(n)
kit.print_line(sorted(random.sample(n, arguments.integer("low"), arguments.integer("high"))))
