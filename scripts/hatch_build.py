"""Leaves speech out of `pip install .` where it has no wheels, and no environment marker can tell.

That is Linux with musl or an old glibc, and a 32-bit Python on a 64-bit system.
"""

import sys

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging import tags


def has_speech_wheels():
    new_glibc = any(tag.startswith("manylinux_2_28_") for tag in tags.platform_tags())
    return sys.maxsize > 2**32 and (new_glibc or sys.platform != "linux")


class Hook(BuildHookInterface):
    def initialize(self, version, build_data):
        if not has_speech_wheels():
            wanted = self.metadata.core.dependencies
            wanted[:] = [line for line in wanted if not line.startswith(f"{self.metadata.name}[speech]")]
