"""The pronouns that can be resolved."""

ELLO = ("ello",)
NEUTER_PRONOUNS = ("ello", "esto", "eso", "aquello")
RELATIVES = ("lo cual", "lo que")


def choose_pronouns(demonstratives: bool, relatives: bool) -> tuple[str, ...]:
    return (NEUTER_PRONOUNS if demonstratives else ELLO) + (RELATIVES if relatives else ())
