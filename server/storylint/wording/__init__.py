"""What the rules about wording need worked out: quotations, short forms, repeats and actions."""
