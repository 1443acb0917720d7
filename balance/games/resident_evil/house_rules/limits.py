"""How much house rules may hold. docs/reference/house-rules.md lists these."""

MAX_ENTRIES = 1_000  # of one kind, in one file
MAX_NAME = 80
MAX_EFFECT = 4_000  # characters
MAX_COPIES = 99
MAX_MANSION = 200
MAX_FILES = 100
