"""This module is a library for writing a problem's programs. It needs Python 3.8 or PyPy.

  An input validator calls validate(), and reads the input with a Reader.
  A generator reads its Arguments, draws from a Random, and prints with print_line().
  An output validator (a checker) or an interactor constructs a Judge.

Every range includes both of its ends. Text is UTF-8, and its length is counted in bytes, as in C++. A call
that cannot succeed, such as a request for an impossible graph, prints a message and exits with status 2.

kit.hpp is the same library for C++, with the same names, messages and random numbers.
"""
import os
import re
import sys
from contextlib import suppress
from typing import Callable, Dict, List, NamedTuple, NoReturn, Optional, Sequence, Tuple, TypeVar

# Each edge of a graph is a pair of vertices. Vertices are numbered from 1.
Edges = List[Tuple[int, int]]
_Item = TypeVar("_Item")

# These alphabets can be passed to Reader.word(), Reader.line(), Random.string() and Random.grid().
lowercase = "abcdefghijklmnopqrstuvwxyz"
uppercase = lowercase.upper()
digits = "0123456789"

_MISUSE, _ACCEPTED, _REJECTED = 2, 42, 43
_MIN, _MAX, _MASK = -2**63, 2**63 - 1, 2**64 - 1
_LONGEST_NUMBER = 1000
_TOKEN = re.compile(r"[^\0- ]*")
_INTEGER = re.compile(r"(?:0|-?[1-9][0-9]{0,18})(?![^\0- ])")
_DECIMAL = re.compile(r"(?!-[0.]*$)-?(?:0|[1-9][0-9]*)(?:\.([0-9]+))?")
_BLANKS = {" ": "a space", "\n": "a line break", "\r": "a carriage return", "\t": "a tab",
           "": "the end of the file"}


def text_of(*values: object) -> str:
    """Returns the values as text, with spaces between them.

    It takes numbers, text, and lists or tuples of such values: text_of("a", [1, 2], 0.5) is "a 1 2 0.5". A
    float gets no exponent, and the fewest digits that read back as the same float.
    """
    def text(value: object) -> str:
        if isinstance(value, float):
            from decimal import Decimal  # The module is slow to import, and seldom needed.
            return str(int(value)) if value.is_integer() else format(Decimal(repr(value)), "f")
        return text_of(*value) if isinstance(value, (list, tuple)) else str(value)
    return " ".join(map(text, values))


def print_line(*values: object) -> None:
    """Prints the values on one line of standard output, as text_of() writes them."""
    sys.stdout.write(text_of(*values) + "\n")


def print_lines(lines: Sequence[object]) -> None:
    """Prints each item on a line of its own, such as each edge of a graph or each row of a grid."""
    sys.stdout.write("".join(text_of(line) + "\n" for line in lines))


def _stop(status: int, message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)


def _write_file(path: str, text: str) -> None:
    with suppress(OSError), open(path, "wb") as file:
        file.write(text.encode(errors="surrogateescape"))
        return
    _stop(_MISUSE, "cannot write " + path)


def _raw(text: str) -> str:
    """Returns `text` as the readers hold it, with one character for each byte of its UTF-8."""
    return text.encode(errors="surrogateescape").decode("latin-1")


def _decoded(raw: str) -> str:
    """Undoes _raw(). Bytes that are not valid UTF-8 stay distinct from each other."""
    return raw.encode("latin-1").decode(errors="surrogateescape")


def _quote(text: str) -> str:
    """Returns the first 30 characters of `text` in quotes, with unprintable characters escaped."""
    shown = "".join(c if " " <= c <= "~" else f"\\x{ord(c):02x}" for c in text[:30])
    return f'"{shown}..."' if len(text) > 30 else f'"{shown}"'


def _span(name: str, low: float, high: float) -> str:
    return text_of(name, "from", low, "to", high)


def _parse(text: str, low: int, high: int) -> Optional[int]:
    is_number = len(text) <= _LONGEST_NUMBER and re.fullmatch("-?[0-9]+", text)
    return int(text) if is_number and low <= int(text) <= high else None


def _compare(token: str, bound: float) -> int:
    """Returns -1, 0 or 1 if the number `token` is below, equal to or above `bound`.

    If the two are equal as floats, their digits are compared, because the conversion may have rounded.
    """
    if float(token) != float(bound):
        return -1 if float(token) < bound else 1
    from decimal import Decimal
    return int(Decimal(token).compare(Decimal(text_of(bound))))


class _Bounds:
    """A _Bounds records a named value's bounds for the log, and whether any value was equal to each."""
    def __init__(self, low: float, high: float) -> None:
        # None stands for a bound that has varied between calls.
        self.low: Optional[float] = low
        self.high: Optional[float] = high
        self.hits_low = self.hits_high = False


class Reader:
    """A Reader reads a test's input strictly, for an input validator. validate() supplies it.

    No call skips white space, so the validator must read each space and line break. The first fault prints
    its line and column, and exits with status 43. The `name` in each call names the value in that message and
    in validate()'s log of bounds.
    """

    def __init__(self) -> None:
        self._text = sys.stdin.buffer.read().decode("latin-1")
        # `_mark` is the offset at which the last read began, and `_next` is that of the first unread byte.
        self._mark = self._next = 0
        self._bounds: Dict[str, _Bounds] = {}

    def integer(self, name: str, low: int, high: int) -> int:
        """Reads an integer from `low` to `high`, which must fit in 64 bits.

        A plus sign, a leading zero and "-0" are faults.
        """
        self._mark = self._next
        match = _INTEGER.match(self._text, self._next)
        value = int(match[0]) if match else 0
        if not match or not low <= value <= high:
            self._expected(_span(name, low, high))
        self._next = match.end()
        self._note(name, low, high, value == low, value == high)
        return value

    def integers(self, name: str, count: int, low: int, high: int) -> List[int]:
        """Reads `count` integers from `low` to `high` with single spaces between them, and a line break."""
        start = self._next
        line = self._take_line()
        values: List[int] = []
        with suppress(ValueError):
            values = list(map(int, line.split(" ")))
        is_plain = len(values) == count > 0 and " ".join(map(str, values)) == line
        if is_plain and low <= min(values) and max(values) <= high:
            self._note(name, low, high, low in values, high in values)
        else:
            # Reading number by number is slow, so it is done only to find the place of a fault.
            self._next, values = start, []
            for index in range(count):
                if index > 0:
                    self.space()
                values.append(self.integer(name, low, high))
        self.line_break()
        return values

    def decimal(self, name: str, low: float, high: float, fewest_digits: int, most_digits: int) -> float:
        """Reads a number from `low` to `high` with `fewest_digits` to `most_digits` digits after the point.

        A plus sign, a leading zero as in "01.5", an exponent and a negative zero are faults. The bounds are
        compared exactly, so "0.10000000000000000001" is above 0.1.
        """
        token = self._next_token()
        match = _DECIMAL.fullmatch(token)
        is_plain = match and fewest_digits <= len(match[1] or "") <= most_digits
        to_low, to_high = (_compare(token, low), _compare(token, high)) if is_plain else (-1, 1)
        if to_low < 0 or to_high > 0:
            self._expected(f"{_span(name, low, high)} with {fewest_digits} to {most_digits} decimals")
        self._note(name, low, high, to_low == 0, to_high == 0)
        return float(token)

    def word(self, name: str, alphabet: str, shortest: int, longest: int) -> str:
        """Reads the text up to the next white space.

        The text must consist of `shortest` to `longest` characters from `alphabet`.
        """
        return self._spelled(name, self._next_token(), alphabet, shortest, longest)

    def line(self, name: str, alphabet: str, shortest: int, longest: int) -> str:
        """Reads the rest of the line and its line break, and returns the text without the line break.

        The text must consist of `shortest` to `longest` characters from `alphabet`.
        """
        text = self._spelled(name, self._take_line(), alphabet, shortest, longest)
        self.line_break()
        return text

    def space(self) -> None:
        """Reads exactly one space."""
        if not self.skip(" "):
            self._expected("a space")

    def line_break(self) -> None:
        """Reads exactly one line feed. A Windows line break, which starts with a carriage return, fails."""
        if not self.skip("\n"):
            self._expected("a line break")

    def end_of_file(self) -> None:
        """Checks that no input is left. validate() calls this method itself."""
        if self._next_token() or self._next < len(self._text):
            self._expected("the end of the file")

    def skip(self, text: str) -> bool:
        """Reads `text` if it comes next, and returns whether it did. Use it to look for an end marker."""
        self._mark = self._next
        text = text if text.isascii() else _raw(text)
        if self._text.startswith(text, self._next):
            self._next += len(text)
        return self._next > self._mark

    def bounded(self, name: str, value: int, low: int, high: int) -> int:
        """Checks that a computed value, such as a total, is from `low` to `high`, and returns the value."""
        if not low <= value <= high:
            self._fail(f"expected {_span(name, low, high)}, found {value}")
        self._note(name, low, high, value == low, value == high)
        return value

    def require(self, condition: bool, message: str) -> None:
        """Rejects the input with `message` unless `condition` holds.

        The fault's line and column are those at which the last read began.
        """
        if not condition:
            self._fail(message)

    def _take_until(self, end: int) -> str:
        self._mark, self._next = self._next, len(self._text) if end < 0 else end
        return self._text[self._mark:self._next]

    def _take_line(self) -> str:
        return self._take_until(self._text.find("\n", self._next))

    def _next_token(self) -> str:
        match = _TOKEN.match(self._text, self._next)
        return self._take_until(match.end() if match else self._next)

    def _spelled(self, name: str, text: str, alphabet: str, shortest: int, longest: int) -> str:
        """Checks the alphabet and the length of the text that was just read, and returns the text."""
        alphabet = _raw(alphabet)
        rest = text.lstrip(alphabet)
        if rest:
            self._mark = self._next - len(rest)
            self._expected(f"one of {_quote(alphabet)} in {name}", 1)
        self.bounded("length of " + name, len(text), shortest, longest)
        return _decoded(text)

    def _note(self, name: str, low: float, high: float, hits_low: bool, hits_high: bool) -> None:
        bounds = self._bounds.get(name) or self._bounds.setdefault(name, _Bounds(low, high))
        bounds.low = low if low == bounds.low else None
        bounds.high = high if high == bounds.high else None
        bounds.hits_low |= hits_low
        bounds.hits_high |= hits_high

    def _overview(self) -> str:
        hits = constants = ""
        for name, bounds in sorted(self._bounds.items()):
            hits += f'"{name}":{" min-value-hit" * bounds.hits_low}{" max-value-hit" * bounds.hits_high}\n'
            ends = ["?" if end is None else end for end in (bounds.low, bounds.high)]
            constants += f'constant-bounds "{name}": {text_of(ends)}\n'
        return hits + constants

    def _expected(self, what: str, longest: Optional[int] = None) -> NoReturn:
        """Reports that `what` was expected where the last read began, and shows what is there instead."""
        self._next = self._mark
        found = self._next_token()[:longest] or self._text[self._mark:self._mark + 1]
        self._fail(f"expected {what}, found {_BLANKS.get(found) or _quote(found)}")

    def _fail(self, message: str) -> NoReturn:
        row = self._text.count("\n", 0, self._mark) + 1
        column = self._mark - self._text.rfind("\n", 0, self._mark)
        _stop(_REJECTED, f"line {row}, column {column}: {message}")


def validate(read: Callable[[Reader], object]) -> NoReturn:
    """Runs an input validator, and exits with status 42 if the input is valid and with 43 if not.

    It calls `read` with a Reader of standard input, and then checks that no input is left.

        def read(reader):
            reader.integer("n", 1, 1000)
            reader.line_break()

        kit.validate(read)

    If the input is valid and the environment variable TEST_OVERVIEW_LOG names a file, the function logs there
    which bounds the input reached. `grader verify` reads that log to find bounds that no test reaches.
    """
    reader = Reader()
    read(reader)
    reader.end_of_file()
    if os.environ.get("TEST_OVERVIEW_LOG"):
        _write_file(os.environ["TEST_OVERVIEW_LOG"], reader._overview())
    sys.exit(_ACCEPTED)


class Random:
    """A Random draws random values with the SplitMix64 algorithm.

    A seed gives the same values on every machine. Trees and graphs have the vertices 1 to n. Their vertex
    numbers, the order of their edges and the two ends of each edge are shuffled.
    """

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def between(self, low: int, high: int) -> int:
        """Returns a uniformly random integer from `low` to `high`. The range may hold up to 2^64 values."""
        count = high - low + 1
        if not 0 < count <= 2**64:
            _stop(_MISUSE, _span("there is no number" if count <= 0 else "64 bits do not reach", low, high))
        bits = self._next()
        # Draws below 2^64 mod count are rejected, because they would favour small results.
        while bits < count and bits < 2**64 % count:
            bits = self._next()
        return low + bits % count

    def below(self, count: int) -> int:
        """Returns a uniformly random integer from 0 to `count` - 1."""
        return self.between(0, count - 1)

    def chance(self, percent: int) -> bool:
        """Returns True with a probability of `percent` in 100."""
        return self.below(100) < percent

    def real(self) -> float:
        """Returns a uniformly random number that is at least 0 and less than 1."""
        return (self._next() >> 11) / 2**53

    def pick(self, items: Sequence[_Item]) -> _Item:
        """Returns a random item of a list, or a random character of a text. `items` must not be empty."""
        return items[self.below(len(items))]

    def shuffle(self, items: List[_Item]) -> None:
        """Puts the items into a uniformly random order, in place."""
        for last in range(len(items) - 1, 0, -1):
            other = self.between(0, last)
            items[last], items[other] = items[other], items[last]

    def sample(self, count: int, low: int, high: int) -> List[int]:
        """Returns `count` distinct integers from `low` to `high`, in random order.

        It takes O(count) time and memory, however wide the range is.
        """
        if not 0 <= count <= max(0, high - low + 1):
            _stop(_MISUSE, _span(f"there are no {count} distinct numbers", low, high))
        # The sample is the first `count` steps of a shuffle of the range. Only moved values are stored.
        moved: Dict[int, int] = {}
        values = []
        for front in range(low, low + count):
            place = self.between(front, high)
            values.append(moved.get(place, place))
            moved[place] = moved.get(front, front)
        return values

    def permutation(self, n: int) -> List[int]:
        """Returns the numbers 1 to `n` in random order."""
        values = list(range(1, n + 1))
        self.shuffle(values)
        return values

    def array(self, n: int, low: int, high: int) -> List[int]:
        """Returns `n` independent random integers from `low` to `high`."""
        return [self.between(low, high) for _ in range(n)]

    def string(self, length: int, alphabet: str) -> str:
        """Returns `length` random characters from `alphabet`.

        Repeat a character to make it likelier: with "...#", a quarter of the characters are "#" on average.
        """
        return "".join(self.pick(alphabet) for _ in range(length))

    def grid(self, rows: int, columns: int, alphabet: str) -> List[str]:
        """Returns `rows` strings of `columns` characters each, which are drawn as in string()."""
        return [self.string(columns, alphabet) for _ in range(rows)]

    def tree(self, n: int) -> Edges:
        """Returns the edges of a tree with `n` vertices. Every labelled tree is equally likely."""
        return self.graph(n, n - 1, True)

    def deep_tree(self, n: int, reach: int) -> Edges:
        """Returns the edges of a tree with `n` vertices, which is deep if `reach` is small.

        Each vertex's parent is one of the `reach` vertices made just before it, so 1 gives a path.
        """
        return self._disguised(n, [(self.between(max(1, v - reach), v - 1), v) for v in range(2, n + 1)])

    def shallow_tree(self, n: int, hubs: int) -> Edges:
        """Returns the edges of a tree with `n` vertices, which is shallow if `hubs` is small.

        Each vertex's parent is one of the first `hubs` vertices made, so 1 gives a star.
        """
        return self._disguised(n, [(self.between(1, min(hubs, v - 1)), v) for v in range(2, n + 1)])

    def graph(self, n: int, m: int, connected: bool = False) -> Edges:
        """Returns the `m` edges of an undirected graph with `n` vertices and no loop or repeated edge.

        If `connected` is true, the graph is a random tree with further random edges. It takes O(n + m) time.
        """
        fewest, most = n - 1 if connected else 0, n * (n - 1) // 2
        if n < 1 or not fewest <= m <= most:
            _stop(_MISUSE, f"no {'connected ' * connected}simple graph has {n} vertices and {m} edges")
        # A connected graph starts from a tree. Aldous's construction makes every tree equally likely, once
        # the vertex numbers are shuffled.
        edges = [(min(self.between(1, n), v - 1), v) for v in range(2, fewest + 2)]
        # Think of the vertices as a circle. Pair number p joins vertex p % n + 1 to the vertex p // n + 1
        # steps further on. At most n - 1 of the m sampled pairs are in the tree, so enough others remain.
        for pair in self.sample(m if m > fewest else 0, 0, most - 1):
            one = pair % n + 1
            other = (one + pair // n) % n + 1
            edge = min(one, other), max(one, other)
            if len(edges) < m and not (connected and edges[edge[1] - 2] == edge):
                edges.append(edge)
        return self._disguised(n, edges)

    def _next(self) -> int:
        self._state = mixed = (self._state + 0x9e3779b97f4a7c15) & _MASK
        mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9 & _MASK
        mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb & _MASK
        return mixed ^ mixed >> 31

    def _disguised(self, n: int, edges: Edges) -> Edges:
        """Shuffles the vertex numbers, the order of the edges, and the two ends of each edge."""
        labels = [0] + self.permutation(n)
        edges = [(labels[b], labels[a]) if self.chance(50) else (labels[a], labels[b]) for a, b in edges]
        self.shuffle(edges)
        return edges


class Range(NamedTuple):
    """A Range stands for the integers from `low` to `high`. Arguments.range() returns one."""
    low: int
    high: int

    def draw(self, random: Random) -> int:
        """Returns a uniformly random integer of the range."""
        return random.between(self.low, self.high)


class Arguments:
    """Arguments reads a generator's command line, which consists of words such as `n=10`.

    Asking for an argument that is missing, malformed or out of bounds prints a message and exits with
    status 2.
    """

    def word(self, name: str) -> str:
        """Returns the text after `name=`."""
        for given in sys.argv[1:]:
            if given.startswith(name + "="):
                return given[len(name) + 1:]
        _stop(_MISUSE, f"expected the argument {name}=...")

    def integer(self, name: str, low: int = _MIN, high: int = _MAX) -> int:
        """Returns the argument as an integer from `low` to `high`."""
        return self._parsed(name, self.word(name), low, high)

    def range(self, name: str, low: int = _MIN, high: int = _MAX) -> Range:
        """Returns an argument such as `name=2..20` as a Range.

        `name=7` is the range from 7 to 7. Both ends must be from `low` to `high`, and the first must not
        exceed the second.
        """
        start, dots, end = self.word(name).partition("..")
        first = self._parsed(name, start, low, high)
        return Range(first, self._parsed(name, end, first, high) if dots else first)

    def _parsed(self, name: str, text: str, low: int, high: int) -> int:
        value = _parse(text, low, high)
        if value is None:
            _stop(_MISUSE, f"expected the argument {_span(name, low, high)}, found {_quote(text)}")
        return value


class Tokens:
    """Tokens reads one of a Judge's three files as tokens that any white space separates.

    A token that is missing or not as expected ends the program, as reject() does. The `name` in each call
    names the value in the message. A read never waits for more than the character after its token, so an
    interactor can use it.
    """

    def __init__(self, path: Optional[str], source: str, feedback: str) -> None:
        # `source` names the file in messages, and is empty for the submission's output.
        self._source, self._feedback, self._part = source, feedback, ""
        self._ready: List[bytes] = []  # The tokens are in reverse order, so the next token is last.
        self._partial = b""
        try:
            self._file = open(0 if path is None else path, "rb", buffering=0)
        except OSError:
            self.reject("cannot be opened")

    def enter(self, part: str) -> None:
        """Names the part of the file that is being read, such as "case 3", for later messages."""
        self._part = part + ": "

    def integer(self, name: str, low: int = _MIN, high: int = _MAX) -> int:
        """Reads an integer from `low` to `high`. Leading zeros are allowed, but a plus sign is not."""
        token = self._next(_LONGEST_NUMBER)
        value = _parse(token, low, high)
        if value is None:
            self._expected(_span(name, low, high), token)
        return value

    def decimal(self, name: str, low: float, high: float) -> float:
        """Reads a number from `low` to `high`, such as "3" or "2.5e-1". "nan" and "inf" are faults."""
        token = self._next(_LONGEST_NUMBER)
        looks_right = len(token) <= _LONGEST_NUMBER and not token.strip(digits + "+-.eE")
        with suppress(ValueError):
            if looks_right and low <= float(token) <= high:
                return float(token)
        self._expected(_span(name, low, high), token)

    def word(self, name: str, longest: int) -> str:
        """Reads any token of at most `longest` characters."""
        token = self._next(longest)
        if not 0 < len(token) <= longest:
            self._expected(f"{name} of at most {longest} characters", token)
        return _decoded(token)

    def choice(self, name: str, choices: List[str]) -> str:
        """Reads a token that must equal one of `choices`, in the same case."""
        token = self._next(_LONGEST_NUMBER)
        if _decoded(token) not in choices:
            self._expected(f"{name} (one of {text_of(choices)})", token)
        return _decoded(token)

    def reject(self, message: str) -> NoReturn:
        """Reports a fault in this file, and exits.

        A fault in the submission's output is a wrong answer. A fault in the input or answer file is a judge
        error, because the package is to blame.
        """
        self._conclude(_MISUSE if self._source else _REJECTED, self._source + self._part + message)

    def _next(self, longest: int) -> str:
        """Returns the next token, or "" at the end of the file.

        Reading stops once a token is longer than `longest`, so that endless output cannot fill the memory.
        """
        while not self._ready and len(self._partial) <= longest:
            block = self._file.read(1 << 16)
            self._ready = (self._partial + block).split()[::-1]
            self._partial = self._ready.pop(0) if block[-1:].strip() else b""
            if not block:
                break
        return (self._ready.pop() if self._ready else self._partial).decode("latin-1")

    def _expected(self, what: str, token: str) -> NoReturn:
        self.reject(f"expected {what}, found {_quote(token) if token else 'nothing more'}")

    def _conclude(self, status: int, message: str) -> NoReturn:
        _write_file(self._feedback + "/judgemessage.txt", message + "\n")
        sys.exit(status)


class Judge:
    """A Judge gives an output validator or interactor its files, and reports its verdict.

    The program is run as

        VALIDATOR INPUT ANSWER FEEDBACK_DIR [FLAG...] < OUTPUT

    The members `input`, `answer` and `output` read the test's input file, the test's answer file and the
    submission's output. `flags` holds the test's `output_validator_args`.

    The program must end by accepting or rejecting. Any other ending is a judge error. The verdict's message
    is written to judgemessage.txt in the feedback folder.
    """

    def __init__(self) -> None:
        if len(sys.argv) < 4:
            _stop(_MISUSE, "usage: VALIDATOR INPUT ANSWER FEEDBACK_DIR [FLAG...] < OUTPUT")
        self.flags = sys.argv[4:]
        self.input = Tokens(sys.argv[1], "the input file: ", sys.argv[3])
        self.answer = Tokens(sys.argv[2], "the answer file: ", sys.argv[3])
        self.output = Tokens(None, "", sys.argv[3])

    def tell(self, *values: object) -> None:
        """Sends the values to an interactive submission as one line, without buffering.

        If the submission has ended, the line is dropped, and the submission is judged by what it printed.
        """
        with suppress(BrokenPipeError):
            os.write(1, (text_of(*values) + "\n").encode())

    def accept(self, message: str) -> NoReturn:
        """Accepts the output, and exits with status 42.

        If the output still has an unread token, this method and the two below reject it instead.
        """
        self._finish(message, "", 0)

    def accept_with_score(self, score: float, message: str) -> NoReturn:
        """Accepts the output, and gives the test `score` points."""
        self._finish(message, "score.txt", score)

    def accept_with_multiplier(self, share: float, message: str) -> NoReturn:
        """Accepts the output, and gives the test a share of its points, such as 0.5 for half."""
        self._finish(message, "score_multiplier.txt", share)

    def reject(self, message: str) -> NoReturn:
        """Rejects the output as a wrong answer, and exits with status 43."""
        self.output.reject(message)

    def _finish(self, message: str, score_file: str, score: float) -> NoReturn:
        self.output._part = ""
        token = self.output._next(_LONGEST_NUMBER)
        if token:
            self.output._expected("nothing more", token)
        if score_file:
            _write_file(f"{self.output._feedback}/{score_file}", text_of(score) + "\n")
        self.output._conclude(_ACCEPTED, message)
