import pickle

from assistant.table import Table


def test_the_recognisers_copy_of_a_phrasebook_knows_when_a_command_is_finished(tmp_path):
    with Table.open(tmp_path / "campaign.db") as table:
        copy = pickle.loads(pickle.dumps(table.phrasebook()))
    assert copy.read("Dmitri hunts").intent.unfinished
    assert not copy.read("Dmitri hunts, sanguine").intent.unfinished
