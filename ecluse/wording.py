"""English wording for the commands, which are not translated."""


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as `1 tick` or `1,200 messages`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
