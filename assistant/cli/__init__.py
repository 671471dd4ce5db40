"""The terminal front end: one module for each command."""
