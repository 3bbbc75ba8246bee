"""The formats of `storylint check`. Each is a module with `write(outcomes)`."""
