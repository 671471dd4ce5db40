"""Everything that has to do with sound, from the devices up to hands-free play."""
