"""Real processes, killed at random or writing all at once."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from assistant import Table
from assistant.campaign import Campaign
from tests.campaign.victim import COTERIE, command


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks, to spare 200 start-ups")
def test_after_200_kills_every_answered_command_is_there_and_none_is_half_applied(path, tmp_path):
    driver = Path(__file__).with_name("victim.py")
    report = json.loads(subprocess.check_output([sys.executable, driver, path, "200"], timeout=900))
    assert report["kills"] == 200
    assert report["mid_write"] > 0, "no kill landed inside a write, so nothing was tested"

    with Campaign.open(path) as campaign:
        campaign.check()
        saved = [int(write.entry.key) for write in campaign.feed(0) if write.entry.key]
        assert set(report["answered"]) <= set(saved)
        assert len(saved) == len(set(saved)) >= 100

        with Table.open(tmp_path / "calm.db") as calm:
            for line in [*COTERIE, *map(command, saved)]:
                calm.say(line)
            assert campaign.game == calm.game


def test_processes_writing_at_once_to_a_new_file_lose_nothing(path):
    program = """
import sys
from assistant.campaign import Campaign
from tests.campaign.steps import advance
print(flush=True), sys.stdin.readline()
with Campaign.open(sys.argv[1]) as campaign:
    for _ in range(40):
        advance(campaign, "scene")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[2]}
    writers = [subprocess.Popen([sys.executable, "-c", program, path], **pipes) for _ in range(5)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait(120) for writer in writers] == [0] * 5
    with Campaign.open(path) as campaign:
        assert [entry.scene for entry in campaign.entries()] == list(range(2, 202))
