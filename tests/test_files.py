import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.errors import AssistantError
from assistant.files import decode, plain, read_text, read_toml


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman"])
@pytest.mark.parametrize(
    "name", ["Renée", "Zoë", "Siobhán", "Søren", "Jürgen", "François", "Iñigo", "O’Hara", "Émile", "José,–1"]
)
def test_one_accent_is_enough_to_tell_the_encoding(name, encoding):
    assert decode(f"name,hunger\r\n{name},3\r\n".encode(encoding)) == f"name,hunger\n{name},3\n"


@given(st.binary())
def test_any_bytes_become_printable_text(raw):
    assert not any(ord(letter) < 32 or 127 <= ord(letter) < 160 for letter in plain(decode(raw)))


def test_escapes_go_and_the_words_stay():
    assert plain("\x1b[1;31mRenée\x1b[0m\x1b]0;title\x07\tfeeds\x08") == "Renée feeds"


@pytest.mark.parametrize(
    "pasted",
    [
        "```toml\nrate = 200\n```",
        "\r\n``` toml \r\nrate = 200\r\n```\r\n\r\n",
        "~~~\nrate = 200~~~",
        "```\nrate = 200",
        "\xa0\xa0rate\xa0=\u202f200",
    ],
)
def test_what_comes_along_with_a_paste_is_dropped(tmp_path, pasted):
    (tmp_path / "config.toml").write_bytes(pasted.encode())
    assert read_toml(tmp_path / "config.toml") == {"rate": 200}


def test_a_fence_keeps_the_line_numbers_and_backticks_inside_stay(tmp_path):
    (tmp_path / "config.toml").write_text("\n```toml\nvoice = '```'\nrate =\n```\n")
    assert "voice = '```'" in read_text(tmp_path / "config.toml")
    with pytest.raises(AssistantError, match="line 4"):
        read_toml(tmp_path / "config.toml")
