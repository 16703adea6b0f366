"""The one error for input that cannot be read."""


class Damage(Exception):
    """Its message is a sentence for a verdict. It never reaches a caller as itself."""
