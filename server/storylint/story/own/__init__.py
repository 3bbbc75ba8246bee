"""Labels under a genre or a category of the team's own."""
