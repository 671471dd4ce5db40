"""Hands-free play: the microphone, the listener, the table and the voice, kept running together."""
