"""Learning a genre from a team's finished documents."""
