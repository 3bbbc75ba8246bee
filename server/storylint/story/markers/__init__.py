"""Knowledge markers: the skills, roles, tasks and concepts that a sentence names."""
