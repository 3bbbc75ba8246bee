"""The paper's figures and the overall score, as pure functions."""
