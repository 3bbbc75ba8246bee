"""The ledger: every figure, date, time, duration and name that a document states, each with its place."""
