"""A small fitted model of what each word of a sentence does. It sees kinds, so it serves any game."""
