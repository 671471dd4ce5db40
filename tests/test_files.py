import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.errors import AssistantError
from assistant.files import decode, parse_json, parse_toml, plain, read_text, read_toml


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["Renée", "Zoë", "Siobhán", "Søren", "Jürgen", "François", "Iñigo", "Émile"])
def test_one_accent_is_enough_to_tell_the_encoding(name, encoding):
    assert decode(f"name,hunger\r\n{name},3\r\n".encode(encoding)) == f"name,hunger\n{name},3\n"


@pytest.mark.parametrize("name", ["Muñoz", "Inês", "Agnès", "Niccolò", "O’Hara", "7–9"])
def test_windows_1252_is_not_taken_for_a_neighbour(name):
    assert decode(f"name,hunger\n{name},3\n".encode("cp1252")) == f"name,hunger\n{name},3\n"


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
@pytest.mark.parametrize("text", ["You don’t get away", "Muñoz", "say “no” now", "naïve"])
def test_settings_from_an_old_editor_are_read(tmp_path, text, encoding, caplog):
    (tmp_path / "rules.toml").write_bytes(f'[moves.brood]\r\ntext = "{text}"\r\n'.encode(encoding))
    named = None if encoding == "cp1252" else encoding
    assert read_toml(tmp_path / "rules.toml", named) == {"moves": {"brood": {"text": text}}}
    assert ("rules.toml is not Unicode" in caplog.text) == (named is None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1252"])
def test_an_accent_far_into_a_file_still_counts(encoding):
    text = "# a comment\n" * 50_000 + 'name = "Renée"\n'
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("name", ["山田太郎", "Иван", "अर्जुन सिंह", "김민준", "🧛 Nyx"])
def test_unicode_holds_any_alphabet(name, encoding):
    assert decode(f"name,hunger\n{name},3\n".encode(encoding)) == f"name,hunger\n{name},3\n"


@pytest.mark.parametrize("part", ["a", '"a"', "'a b'", '"é\\"#"', " a "])
@pytest.mark.parametrize("form", ["{} = 1", "x = {{ {} = 1 }}", "[{}]", "x = [{{ y = '#', {} = 1 }}]"])
def test_a_key_of_very_many_parts_is_refused(form, part):
    with pytest.raises(AssistantError, match="nested over the limit"):
        parse_toml(form.format(".".join([part] * 100_000)), "rules.toml")


@pytest.mark.parametrize("form", ['x = "{}"', "x = '{}'", 'x = """"\n{}"""', "x = 1 # {}"])
def test_dots_in_words_are_no_key(form):
    assert list(parse_toml(form.format("a." * 100), "rules.toml")) == ["x"]


@pytest.mark.parametrize("digits", [200, 100_000])
@pytest.mark.parametrize(
    ("parse", "form"), [(parse_toml, "x = {}"), (parse_toml, "x = [0x{}]"), (parse_json, '{{"x": -{}}}')]
)
def test_a_huge_number_is_named(parse, form, digits):
    with pytest.raises(AssistantError, match="a number over the limit of 100 digits"):
        parse(form.format("9" * digits), "file")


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
