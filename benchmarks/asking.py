"""How many rules questions are answered rightly in the spoken reply, and how fast.

    python -m benchmarks.asking BOOK [--tuning] [--fit] [--show]

BOOK is Coterie (XYAgainAgain/Coterie.zip, CC0), as a folder of Markdown chapters or a PDF. The questions and
their answers are model-written, and split by chapter. A reply is right if it has every `&` part of one `|`
alternative; for "-", if it is "The books don't say." The baseline reads the first 59 words of FTS5's best
paragraph by BM25. --fit prints weights.toml, fitted to the tuning questions from today's weights.
"""

import argparse
import csv
import sqlite3
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

from assistant import Table
from assistant.book import shelf
from assistant.book.asking import extract, question, signs
from assistant.campaign import books
from assistant.conversation import asking
from assistant.understanding.figures import in_figures
from assistant.wording.lines import aloud

QUESTIONS = Path(__file__).with_name("questions")


def questions(name):
    with (QUESTIONS / f"{name}.tsv").open(encoding="utf-8") as rows:
        return [(row["question"], row["answer"]) for row in csv.DictReader(rows, delimiter="\t")]


def is_right(answer, spoken):
    def plain(text):
        return aloud(text).lower().replace(",", "").replace(":", "")

    if answer == "-":
        return spoken == asking.DONT_SAY
    return any(all(plain(part) in plain(spoken) for part in each.split(" & ")) for each in answer.split("|"))


def baseline(table):
    db = sqlite3.connect(":memory:")
    db.execute("CREATE VIRTUAL TABLE book USING fts5 (text, tokenize = 'porter unicode61')")
    for text in shelf.texts(table.campaign.rulebook).values():
        db.executemany(
            "INSERT INTO book VALUES (?)", ([each] for each in text.split("\n\n") if each[0] != "#")
        )

    def ask(line):
        query = " OR ".join(f'"{word}"' for word in question.telling(in_figures(line)))
        best = db.execute("SELECT text FROM book(?) ORDER BY rank LIMIT 1", (query,)).fetchone()
        return " ".join(aloud(best[0]).split()[: asking.MOST_WORDS]) if best else asking.DONT_SAY

    return ask


def measured(label, ask, asked, show):
    replies, times = [], []
    for line, _ in asked:
        start = time.process_time()
        replies.append(ask(line))
        times.append(1000 * (time.process_time() - start))
    right = [is_right(answer, reply) for (_, answer), reply in zip(asked, replies, strict=True)]
    for (line, _), reply, good in zip(asked, replies, right, strict=True):
        if show and not good:
            print(f"  {line}: {reply}")
    kinds = (
        [good for (_, answer), good in zip(asked, right, strict=True) if (answer == "-") == lacking]
        for lacking in (False, True)
    )
    counts = " | ".join(f"{sum(each)} of {len(each)}" for each in kinds)
    longest = max(len(each.split()) for each in replies)
    speed = " | ".join(f"{each:.0f}" for each in (times[0], statistics.median(times), max(times[1:])))
    print(f"| {label} | {counts} | {longest} | {speed} |")


def fitted(table, asked):
    """A softmax over each question's best candidates, held near the weights that it starts from."""
    index, start, cases = asking.index_of(table.sitting()), signs.weights(), []
    for line, answer in asked:
        found = sorted(
            index.candidates(question.parsed(line)).items(), key=lambda each: -signs.weighed(each[1])
        )[:25]
        read = (
            extract.around(index.text, at, lambda words: len(aloud(words).split()) <= 51) for at, _ in found
        )
        if any(right := [is_right(answer, each.words) for each in read]):
            cases.append(
                (np.array([[each.get(name, 0) for name in start] for _, each in found], float), right)
            )
    weights = (prior := np.array(list(start.values()))).copy()
    for _ in range(200):
        slope = 2 * (weights - prior)
        for values, right in cases:
            odds = np.exp(10 * values @ weights)
            slope += 10 * (odds / odds.sum() - odds * right / (odds @ right)) @ values / len(cases)
        weights -= 0.03 * slope
    return dict(zip(start, weights.round(2), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("book", type=Path)
    for flag in ("--tuning", "--fit", "--show"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    asked = questions("tuning" if options.tuning or options.fit else "held-out")
    with tempfile.TemporaryDirectory() as folder, Table.open(Path(folder, "game.db")) as table:
        books.add(table.campaign, [options.book])
        start = time.process_time()
        asking.index_of(table.sitting())
        indexing = 1000 * (time.process_time() - start)
        if options.fit:
            print("\n".join(f"{name} = {weight}" for name, weight in fitted(table, asked).items()))
            return
        table.say("use the sample coterie")
        table.say("Marta could hunt later")  # The sentence reader is loaded, as it is in play.
        print(
            "| | right | rightly unanswered | most words | first, ms | median | worst after |\n"
            + "| --- " * 7
            + "|"
        )
        measured("ours", lambda line: table.say(line).spoken, asked, options.show)
        measured("BM25 paragraph", baseline(table), asked, False)
        print(f"Indexing, which is done in the background as a campaign opens: {indexing:.0f} ms")


if __name__ == "__main__":
    main()
