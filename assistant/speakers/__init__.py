"""Who is speaking: voiceprints, how they are compared, and those of one table."""
