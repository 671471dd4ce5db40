"""The game itself: values in, values out. Dice, switches and moves are passed in."""
