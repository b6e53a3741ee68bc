"""How the report spells names and numbers."""

_METHODS = {
    "pooled": "Pooled",
    "infomap": "Infomap",
    "kcore": "K-core",
    "ego": "Ego",
    "leiden": "Leiden",
    "given": "Given",
}


def method_title(method: str) -> str:
    """A community method as the paper spells it; an attribute as the data does."""
    return _METHODS.get(method, method.removeprefix("attribute:"))


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def percent(share: float) -> str:
    """Whole percents, with a decimal where rounding would hide a small share or a small rest."""
    return f"{share:.1%}" if 0 < abs(share) < 0.095 or 0.99 < share < 1 else f"{share:.0%}"


def shortened(name: object, length: int) -> str:
    """One line of at most `length` characters, none of which XML forbids."""
    text = "".join(character if character.isprintable() else " " for character in str(name))
    if len(text) <= length:
        return text
    end = length // 3  # long category names often differ only at the end
    return f"{text[: length - end - 1]}…{text[-end:]}"


def signed(number: float) -> str:
    return f"{number:+z.3f}"


def span(low: float, high: float) -> str:
    return f"{signed(low)} to {signed(high)}"


def p_value(p: float) -> str:
    return f"p = {p:.2g}"
