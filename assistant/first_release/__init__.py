"""Reading what the first release saved, when the one game that it knew was part of its code."""
