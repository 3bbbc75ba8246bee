"""Does the sums: what a draft's figures and times should come to, and where they disagree."""
