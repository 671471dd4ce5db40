"""Events to sentences for one audience, written to be heard once at a noisy table."""
