UNITS = {"h": 3600, "m": 60, "s": 1}


def to_seconds(text):
    parts = text.split()
    if not parts or any(part[-1] not in UNITS for part in parts):
        raise ValueError(f"{text!r} is no duration")
    return sum(int(part[:-1]) * UNITS[part[-1]] for part in parts)


def to_text(seconds):
    parts = []
    for unit, length in UNITS.items():
        count, seconds = divmod(seconds, length)
        if count > 0:
            parts.append(f"{count}{unit}")
    return " ".join(parts) or "0s"
