"""The night's write-up, for the MC to send to the players. It is made only from what they know."""
