def to_seconds(text):
    """Returns the seconds in a text such as "1h 30m"."""


def to_text(seconds):
    """Returns a text such as "1h 30m"."""
