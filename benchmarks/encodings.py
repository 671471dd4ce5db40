"""Which library reads short files right, in the encodings that the manual promises.

    pip install charset-normalizer faust-cchardet chardetng-py
    python -m benchmarks.encodings [--tuning] [--release CHECKOUT]

The files are made up: sheets of one to six characters, configs and house rules, each with at least one letter
outside ASCII. A file is right if every letter is. The library and its options were chosen with --tuning,
whose words the default run does not use. --release adds a row for another checkout's `decode`.
"""

import argparse
import random
import runpy
from collections import Counter
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from assistant import files

WESTERN = """Renée Zoë Siobhán Søren Jürgen François Iñigo O’Hara Émile José Chloé Björn André Inês Noël
Mónica Günther Anaïs João Åsa Héloïse Raúl Maëlle Niccolò Bjørn D’Arcy Muñoz Séamus Käthe Étienne
Conceição Lucía Jérôme Müller Ramón Agnès Pádraig Östen Benoît Tomás Thaïs Sørine Weiß Begoña
Gaëtan Róisín Ángel Mégane"""
CENTRAL = """Łukasz Małgorzata Jiří Dvořák Paweł Győző Wiśniewska Tomáš Michał Zdeněk Đorđe Răzvan Bożena
Lőrinc Václav Stanisław Přemysl Kovačić Błażej Růžena Ľubica Wałęsa Čeněk Mădălina Jędrzej Anežka
Gergő Żaneta"""
NEW_WESTERN = """Aurélie Sébastien Jörg Nuño Máire Loïc Sören Inés Félix Jesús Irène Øyvind Märta Simão Peña
Ciarán Hélène Rüdiger Adèle O’Neill Éloi Håkon Léa Joaquín Françoise Úrsula Raphaël Antônio Núria Dörte"""
NEW_CENTRAL = """Władysław Grażyna Ondřej Štěpán Miloš Mikołaj Enikő Vojtěch Kościuszko Bogusław Dušan Cătălin
Jarosław Kateřina Petrović Dąbrowski Szűcs Lukáš Elżbieta Božena"""
# As a word processor punctuates them.
PROSE = ["You don’t get away", "you’ll pay", "say “no” now", "take 1–2 harm", "you fall — hard", "wait…"]
NEW_PROSE = [
    "They won’t forget it", "Take the Prince’s favour", "Ask “who sent you?”", "On a 7–9, choose one",
    "It works — for now", "You’re seen leaving", "Someone notices…", "It isn’t clean",
]  # fmt: skip
PLAIN = ["Marta", "Dmitri", "Nyx", "Ezekiel", "Johnny Fangs", "Vesper", "Olga", "Sam"]
ENCODINGS = {
    "UTF-8": ["utf-8", "utf-8-sig"],
    "UTF-16, -32": ["utf-16", "utf-16-le", "utf-16-be", "utf-32"],
    "Windows-1252": ["cp1252"],
    "Mac Roman": ["mac-roman"],
    "Windows-1250": ["cp1250"],
}
EACH = 300


def sample(chance, names, prose):
    name = chance.choice(names)
    party = [
        name,
        *(chance.choice(chance.choice([names, PLAIN, PLAIN])) for _ in range(chance.randint(0, 5))),
    ]
    chance.shuffle(party)
    rows = "".join(f"{each},{chance.randint(-1, 2)},1,{chance.randint(0, 5)}\n" for each in party)
    sheet = f"name,choleric,blood,hunger\n{rows}"
    return chance.choice(
        [
            sheet,
            sheet.replace(",", ";"),
            "".join(f'[[characters]]\nname = "{each}"\nhunger = 2\n\n' for each in party),
            f'[listen]\nwake_word = "{name}"\npatience = 2\n',
            f'[moves.brood]\nname = "Brood"\ntext = "When you think of {name}, roll and choose one."\n',
            f'[moves.brood]\nname = "Brood"\ntext = "{chance.choice(prose)}"\n',
        ]
    )


def candidates():
    import chardet

    def by(detect):
        return lambda raw: raw.decode(detect(raw) or "utf-8", "replace")

    yield "ours: chardet among Unicode and Windows-1252", files.decode
    for name, more in (("Mac Roman", "mac-roman"), ("Windows-1250", "cp1250")):
        yield (
            f"the same, with {name}",
            patch.object(files, "ENCODINGS", (*files.ENCODINGS, more))(files.decode),
        )
    yield "chardet among all", by(lambda raw: chardet.detect(raw)["encoding"])
    with suppress(ImportError):
        from charset_normalizer import from_bytes

        among = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
        yield "charset-normalizer, among ours", lambda raw: str(from_bytes(raw, cp_isolation=among).best())
        yield "charset-normalizer, among all", lambda raw: str(from_bytes(raw).best())
    with suppress(ImportError):
        import cchardet

        yield "faust-cchardet", by(lambda raw: cchardet.detect(raw)["encoding"])
    with suppress(ImportError):
        import chardetng_py

        yield "chardetng-py", by(lambda raw: chardetng_py.detect(raw, allow_utf8=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tuning", action="store_true", help="use the names that the choice was made on")
    parser.add_argument("--release", type=Path, metavar="CHECKOUT")
    options = parser.parse_args()
    chance, cases = random.Random(1), []
    western, central, prose = (
        (WESTERN, CENTRAL, PROSE) if options.tuning else (NEW_WESTERN, NEW_CENTRAL, NEW_PROSE)
    )
    for column, encodings in ENCODINGS.items():
        names = {"cp1252": western, "mac-roman": western, "cp1250": central}.get(encodings[0])
        for _ in range(EACH):
            text = sample(chance, (names or f"{western} {central}").split(), prose)
            cases.append((column, text, text.encode(chance.choice(encodings))))
    readers = dict(candidates())
    if options.release:
        readers["that release"] = runpy.run_path(str(options.release / "assistant/files.py"))["decode"]
    print(f"| right, of {EACH} | {' | '.join(ENCODINGS)} |\n{'| --- ' * (len(ENCODINGS) + 1)}|")
    for label, read in readers.items():
        right = Counter()
        for column, text, raw in cases:
            with suppress(LookupError):  # an encoding that Python lacks
                right[column] += read(raw).lstrip("\ufeff") == text
        print(f"| {label} | {' | '.join(str(right[column]) for column in ENCODINGS)} |")


if __name__ == "__main__":
    main()
