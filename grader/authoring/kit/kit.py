"""A problem setter's kit, for generators, input validators, output validators and interactors.

It needs Python 3.8 or PyPy. kit.hpp has the same names, messages and random numbers.
"""
import os
import re
import sys
from contextlib import suppress
from typing import Callable, Dict, List, NamedTuple, NoReturn, Optional, Sequence, Tuple, TypeVar

Edges = List[Tuple[int, int]]
_Item = TypeVar("_Item")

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
    """Numbers, text, and lists or tuples of them, with spaces between. A float is as short as is exact."""
    def text(value: object) -> str:
        if isinstance(value, float):
            from decimal import Decimal  # Slow to import, and seldom needed.
            return str(int(value)) if value.is_integer() else format(Decimal(repr(value)), "f")
        return text_of(*value) if isinstance(value, (list, tuple)) else str(value)
    return " ".join(map(text, values))


def print_line(*values: object) -> None:
    sys.stdout.write(text_of(*values) + "\n")


def print_lines(lines: Sequence[object]) -> None:
    sys.stdout.write("".join(text_of(line) + "\n" for line in lines))


def _stop(status: int, message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)


def _write_file(path: str, text: str) -> None:
    with suppress(OSError), open(path, "wb") as file:
        file.write(text.encode())
        return
    _stop(_MISUSE, "cannot write " + path)


def _quote(text: str) -> str:
    """Short and safe to print, whatever `text` holds."""
    shown = "".join(c if " " <= c <= "~" else f"\\x{ord(c):02x}" for c in text[:30])
    return f'"{shown}..."' if len(text) > 30 else f'"{shown}"'


def _span(name: str, low: float, high: float) -> str:
    return text_of(name, "from", low, "to", high)


def _parse(text: str, low: int, high: int) -> Optional[int]:
    is_number = len(text) <= _LONGEST_NUMBER and re.fullmatch("-?[0-9]+", text)
    return int(text) if is_number and low <= int(text) <= high else None


def _compare(token: str, bound: float) -> int:
    """Below, at or above zero, as `token` is to `bound`. Digits decide where floats cannot."""
    if float(token) != float(bound):
        return -1 if float(token) < bound else 1
    from decimal import Decimal
    return int(Decimal(token).compare(Decimal(text_of(bound))))


class _Bounds:
    def __init__(self, low: float, high: float) -> None:
        # None stands for a bound that has varied.
        self.low: Optional[float] = low
        self.high: Optional[float] = high
        self.hits_low = self.hits_high = False


class Reader:
    """Reads a test's input, and allows only one way to write it. The first fault ends the program."""

    def __init__(self) -> None:
        self._text = sys.stdin.buffer.read().decode("latin-1")
        self._mark = self._next = 0
        self._bounds: Dict[str, _Bounds] = {}

    def integer(self, name: str, low: int, high: int) -> int:
        self._mark = self._next
        match = _INTEGER.match(self._text, self._next)
        value = int(match[0]) if match else 0
        if not match or not low <= value <= high:
            self._expected(_span(name, low, high))
        self._next = match.end()
        self._note(name, low, high, value == low, value == high)
        return value

    def integers(self, name: str, count: int, low: int, high: int) -> List[int]:
        """A whole line, with its line break."""
        start = self._next
        line = self._take_line()
        values: List[int] = []
        with suppress(ValueError):
            values = list(map(int, line.split(" ")))
        is_plain = len(values) == count > 0 and " ".join(map(str, values)) == line
        if is_plain and low <= min(values) and max(values) <= high:
            self._note(name, low, high, low in values, high in values)
        else:
            # Only a faulty line is read number by number, to find the place.
            self._next, values = start, []
            for index in range(count):
                if index > 0:
                    self.space()
                values.append(self.integer(name, low, high))
        self.line_break()
        return values

    def decimal(self, name: str, low: float, high: float, fewest_digits: int, most_digits: int) -> float:
        """The digits are those after the point."""
        token = self._next_token()
        match = _DECIMAL.fullmatch(token)
        is_plain = match and fewest_digits <= len(match[1] or "") <= most_digits
        to_low, to_high = (_compare(token, low), _compare(token, high)) if is_plain else (-1, 1)
        if to_low < 0 or to_high > 0:
            self._expected(f"{_span(name, low, high)} with {fewest_digits} to {most_digits} decimals")
        self._note(name, low, high, to_low == 0, to_high == 0)
        return float(token)

    def word(self, name: str, alphabet: str, shortest: int, longest: int) -> str:
        return self._spelled(name, self._next_token(), alphabet, shortest, longest)

    def line(self, name: str, alphabet: str, shortest: int, longest: int) -> str:
        """A whole line. Its line break is read, but not returned."""
        text = self._spelled(name, self._take_line(), alphabet, shortest, longest)
        self.line_break()
        return text

    def space(self) -> None:
        if not self.skip(" "):
            self._expected("a space")

    def line_break(self) -> None:
        if not self.skip("\n"):
            self._expected("a line break")

    def end_of_file(self) -> None:
        if self._next_token() or self._next < len(self._text):
            self._expected("the end of the file")

    def skip(self, text: str) -> bool:
        """Reads `text` only if it comes next, as an end marker may."""
        self._mark = self._next
        if self._text.startswith(text, self._next):
            self._next += len(text)
        return self._next > self._mark

    def bounded(self, name: str, value: int, low: int, high: int) -> int:
        """Bounds a value that is worked out rather than read, such as a total."""
        if not low <= value <= high:
            self._fail(f"expected {_span(name, low, high)}, found {value}")
        self._note(name, low, high, value == low, value == high)
        return value

    def require(self, condition: bool, message: str) -> None:
        """A fault is placed at the start of what was read last."""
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
        rest = text.lstrip(alphabet)
        if rest:
            self._mark = self._next - len(rest)
            self._expected(f"one of {_quote(alphabet)} in {name}", 1)
        self.bounded("length of " + name, len(text), shortest, longest)
        return text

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
        self._next = self._mark
        found = self._next_token()[:longest] or self._text[self._mark:self._mark + 1]
        self._fail(f"expected {what}, found {_BLANKS.get(found) or _quote(found)}")

    def _fail(self, message: str) -> NoReturn:
        row = self._text.count("\n", 0, self._mark) + 1
        column = self._mark - self._text.rfind("\n", 0, self._mark)
        _stop(_REJECTED, f"line {row}, column {column}: {message}")


def validate(read: Callable[[Reader], object]) -> NoReturn:
    """The whole of an input validator: `read` takes a Reader, and the file must end where it stops."""
    reader = Reader()
    read(reader)
    reader.end_of_file()
    if os.environ.get("TEST_OVERVIEW_LOG"):
        _write_file(os.environ["TEST_OVERVIEW_LOG"], reader._overview())
    sys.exit(_ACCEPTED)


class Random:
    """SplitMix64. Ranges include both ends, and vertices count from 1."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def between(self, low: int, high: int) -> int:
        count = high - low + 1
        if not 0 < count <= 2**64:
            _stop(_MISUSE, _span("there is no number" if count <= 0 else "64 bits do not reach", low, high))
        bits = self._next()
        # The first 2^64 mod count values would favour small results.
        while bits < count and bits < 2**64 % count:
            bits = self._next()
        return low + bits % count

    def below(self, count: int) -> int:
        return self.between(0, count - 1)

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def real(self) -> float:
        """At least 0 and less than 1."""
        return (self._next() >> 11) / 2**53

    def pick(self, items: Sequence[_Item]) -> _Item:
        return items[self.below(len(items))]

    def shuffle(self, items: List[_Item]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.between(0, last)
            items[last], items[other] = items[other], items[last]

    def sample(self, count: int, low: int, high: int) -> List[int]:
        """Distinct numbers in random order: the start of a shuffle that stores only what it has moved."""
        if not 0 <= count <= max(0, high - low + 1):
            _stop(_MISUSE, _span(f"there are no {count} distinct numbers", low, high))
        moved: Dict[int, int] = {}
        values = []
        for front in range(low, low + count):
            place = self.between(front, high)
            values.append(moved.get(place, place))
            moved[place] = moved.get(front, front)
        return values

    def permutation(self, n: int) -> List[int]:
        values = list(range(1, n + 1))
        self.shuffle(values)
        return values

    def array(self, n: int, low: int, high: int) -> List[int]:
        return [self.between(low, high) for _ in range(n)]

    def string(self, length: int, alphabet: str) -> str:
        """A character that `alphabet` holds twice is twice as likely."""
        return "".join(self.pick(alphabet) for _ in range(length))

    def grid(self, rows: int, columns: int, alphabet: str) -> List[str]:
        return [self.string(columns, alphabet) for _ in range(rows)]

    def tree(self, n: int) -> Edges:
        """Every labelled tree is equally likely."""
        return self.graph(n, n - 1, True)

    def deep_tree(self, n: int, reach: int) -> Edges:
        """Each vertex hangs from one of the `reach` before it, so 1 gives a path."""
        return self._disguised(n, [(self.between(max(1, v - reach), v - 1), v) for v in range(2, n + 1)])

    def shallow_tree(self, n: int, hubs: int) -> Edges:
        """Each vertex hangs from one of the first `hubs`, so 1 gives a star."""
        return self._disguised(n, [(self.between(1, min(hubs, v - 1)), v) for v in range(2, n + 1)])

    def graph(self, n: int, m: int, connected: bool = False) -> Edges:
        """Undirected, with no loop or repeated edge."""
        fewest, most = n - 1 if connected else 0, n * (n - 1) // 2
        if n < 1 or not fewest <= m <= most:
            _stop(_MISUSE, f"no {'connected ' * connected}simple graph has {n} vertices and {m} edges")
        # Aldous's construction, which is uniform once the labels are shuffled.
        edges = [(min(self.between(1, n), v - 1), v) for v in range(2, fewest + 2)]
        # Pairs are numbered by their distance round a circle. Of m pairs, enough are outside the tree.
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
        """Shuffles the labels, the edges, and the two ends of each."""
        labels = [0] + self.permutation(n)
        edges = [(labels[b], labels[a]) if self.chance(50) else (labels[a], labels[b]) for a, b in edges]
        self.shuffle(edges)
        return edges


class Range(NamedTuple):
    low: int
    high: int

    def draw(self, random: Random) -> int:
        return random.between(self.low, self.high)


class Arguments:
    """A command line of words such as `n=10`. One that is missing or out of bounds ends the program."""

    def word(self, name: str) -> str:
        for given in sys.argv[1:]:
            if given.startswith(name + "="):
                return given[len(name) + 1:]
        _stop(_MISUSE, f"expected the argument {name}=...")

    def integer(self, name: str, low: int = _MIN, high: int = _MAX) -> int:
        return self._parsed(name, self.word(name), low, high)

    def range(self, name: str, low: int = _MIN, high: int = _MAX) -> Range:
        """`name=2..20`, or `name=7` for a range of one value."""
        start, dots, end = self.word(name).partition("..")
        first = self._parsed(name, start, low, high)
        return Range(first, self._parsed(name, end, first, high) if dots else first)

    def _parsed(self, name: str, text: str, low: int, high: int) -> int:
        value = _parse(text, low, high)
        if value is None:
            _stop(_MISUSE, f"expected the argument {_span(name, low, high)}, found {_quote(text)}")
        return value


class Tokens:
    """Reads tokens between any white space, and trusts none. It waits for nothing past the end of a token."""

    def __init__(self, path: Optional[str], source: str, feedback: str) -> None:
        self._source, self._feedback, self._part = source, feedback, ""
        self._ready: List[bytes] = []  # The next token is last.
        self._partial = b""
        try:
            self._file = open(0 if path is None else path, "rb", buffering=0)
        except OSError:
            self.reject("cannot be opened")

    def enter(self, part: str) -> None:
        """Names the part being read, such as "case 3", in later messages."""
        self._part = part + ": "

    def integer(self, name: str, low: int = _MIN, high: int = _MAX) -> int:
        token = self._next(_LONGEST_NUMBER)
        value = _parse(token, low, high)
        if value is None:
            self._expected(_span(name, low, high), token)
        return value

    def decimal(self, name: str, low: float, high: float) -> float:
        token = self._next(_LONGEST_NUMBER)
        looks_right = len(token) <= _LONGEST_NUMBER and not token.strip(digits + "+-.eE")
        with suppress(ValueError):
            if looks_right and low <= float(token) <= high:
                return float(token)
        self._expected(_span(name, low, high), token)

    def word(self, name: str, longest: int) -> str:
        token = self._next(longest)
        if not 0 < len(token) <= longest:
            self._expected(f"{name} of at most {longest} characters", token)
        return token

    def choice(self, name: str, choices: List[str]) -> str:
        token = self._next(_LONGEST_NUMBER)
        if token not in choices:
            self._expected(f"{name} (one of {text_of(choices)})", token)
        return token

    def reject(self, message: str) -> NoReturn:
        """A wrong answer if this is the submission's output, and else the package's fault."""
        self._conclude(_MISUSE if self._source else _REJECTED, self._source + self._part + message)

    def _next(self, longest: int) -> str:
        """Empty at the end of the file, and cut short once it is too long."""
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
    """An output validator or interactor. It must end in a verdict; any other end is a judge error."""

    def __init__(self) -> None:
        if len(sys.argv) < 4:
            _stop(_MISUSE, "usage: VALIDATOR INPUT ANSWER FEEDBACK_DIR [FLAG...] < OUTPUT")
        self.flags = sys.argv[4:]  # The test's `output_validator_args`.
        self.input = Tokens(sys.argv[1], "the input file: ", sys.argv[3])
        self.answer = Tokens(sys.argv[2], "the answer file: ", sys.argv[3])
        self.output = Tokens(None, "", sys.argv[3])

    def tell(self, *values: object) -> None:
        """Sends a line to an interactive submission at once. One that has ended is judged by its output."""
        with suppress(BrokenPipeError):
            os.write(1, (text_of(*values) + "\n").encode())

    def accept(self, message: str) -> NoReturn:
        """Each way to accept rejects instead if the output goes on."""
        self._finish(message, "", 0)

    def accept_with_score(self, score: float, message: str) -> NoReturn:
        self._finish(message, "score.txt", score)

    def accept_with_multiplier(self, share: float, message: str) -> NoReturn:
        self._finish(message, "score_multiplier.txt", share)

    def reject(self, message: str) -> NoReturn:
        self.output.reject(message)

    def _finish(self, message: str, score_file: str, score: float) -> NoReturn:
        self.output._part = ""
        token = self.output._next(_LONGEST_NUMBER)
        if token:
            self.output._expected("nothing more", token)
        if score_file:
            _write_file(f"{self.output._feedback}/{score_file}", text_of(score) + "\n")
        self.output._conclude(_ACCEPTED, message)
