"""Between the words and the rules: what can be said now, what a line means, and the reply that it gets."""
