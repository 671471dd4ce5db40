"""Outcomes to sentences, written to be heard once at a noisy table."""
