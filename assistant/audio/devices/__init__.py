"""Sound devices, each run by a process of its own.

PortAudio can hang or abort when a device is pulled out, reads the list of devices only once, and must be
served every few milliseconds however busy recognition is. A separate process answers all three.
"""
