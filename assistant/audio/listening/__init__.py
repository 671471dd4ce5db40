"""Sound to text: capture, voice detection, the end of an utterance, and the recognisers."""
