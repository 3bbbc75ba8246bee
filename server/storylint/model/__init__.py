"""The encoder: one pass over a sentence gives its categories, marker spans and embedding."""
