"""Print the table of docs/measurements.md: `python -m benchmarks DATA`.

DATA holds barista/, digits/ and table-talk/, which that page describes. Rows that count run two at
a time; rows that are timed run alone, last.
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click

from assistant import load_config, models
from benchmarks import accuracy, cases, latency, night, typed


class Run(NamedTuple):
    data: Path
    config_file: Path
    engine: str
    share: int

    @property
    def config(self):
        return load_config(self.config_file)


def log(line):
    print(line, file=sys.stderr, flush=True)


def shares(tally):
    total = tally.total()
    return f"{tally['right'] / total:.1%} right, {tally['wrong'] / total:.1%} wrong, of {total}"


def _commands(run, patterns, each, data):
    clips = list(accuracy.command_clips(cases.HELD_OUT, patterns, each, data))
    ours = accuracy.commands(accuracy.ours(run.config), run.config, clips, log)
    stock = accuracy.stock(run.config, nearest=patterns is cases.HEADLINE)
    return shares(ours), f"stock: {shares(accuracy.commands(stock, run.config, clips[::7]))}"


def quiet(run):
    yield (
        "NAME MOVE, RESONANCE in a quiet room",
        "95% right, under 1% wrong",
        *_commands(run, cases.HEADLINE, 36, None),
    )


def table(run):
    for name, patterns, each in (
        ("NAME MOVE, RESONANCE", cases.HEADLINE, 36),
        ("22 other phrasings", cases.OTHER_FAMILIES, 44),
    ):
        yield (
            f"{name} at the noisy table",
            "95% right, under 1% wrong",
            *_commands(run, patterns, each, run.data),
        )


def coffee(run):
    tallies = accuracy.coffee(accuracy.ours(run.config), run.config, run.data, run.share, log).values()
    rates = [tally["right"] / tally.total() for tally in tallies]
    by_level = ", ".join(f"{rate * 100:.0f}" for rate in rates)
    result = f"{sum(rates) / len(rates):.1%} of {sum(tally.total() for tally in tallies)} ({by_level})"
    yield "coffee orders, real voices, 6 to 24 dB", "above 98.1%", result, "Picovoice Rhino, published: 98.1%"


def digits(run):
    ours, stock = (
        accuracy.digits(way(run.config), run.config, run.data, log) for way in (accuracy.ours, accuracy.stock)
    )
    yield "real spoken digits as answers", "95%", shares(ours), f"stock: {shares(stock)}"


def transcripts(run):
    uninvited = accuracy.written_talk(run.config, run.data)
    log(uninvited)
    yield (
        "uninvited answers to two games' transcripts",
        "at most 1 in each",
        " and ".join(str(len(each)) for each in uninvited.values()),
        "",
    )


def talk(run):
    found = night.measure(run.data, run.config_file)
    log(found)
    yield (
        "uninvited answers to an hour of talk",
        "at most 1",
        f"{len(found['uninvited'])} in {found['utterances']} utterances",
        "",
    )
    yield "listening to constant talk", "keeps up", f"{found['load']:.2f} s of one core a second", ""
    yield (
        "memory over four hours",
        "under 700 MB, flat",
        "{} MB at first, {} at last, peak {}".format(*found["memory"]),
        "",
    )


def speed(run):
    found = latency.measure(commands=18, engine=run.engine)
    for name, target in ("median", 0.4), ("p95", 0.8):
        result = f"{found[name]:.2f} s, {found[f'{name}_ratio']:.2f} of stock"
        yield (
            f"last word to first word, {name}",
            f"{target} of stock",
            result,
            f"stock: {found[f'stock_{name}']:.2f} s",
        )
    yield "listening to a quiet room", "under 5% of a core", f"{found['quiet_cpu']:.1%}", ""


def typing(run):
    found = typed.measure()
    for size, target in (8, "under 10 ms"), (80, "under ten times that"):
        times = found[f"{size}_characters"]["understanding_and_rules"]
        yield (
            f"a typed line, {size} characters",
            target,
            f"median {times['median_ms']} ms, p95 {times['p95_ms']} ms",
            "",
        )


COUNTED = {row.__name__: row for row in (talk, table, coffee, quiet, digits, transcripts)}
TIMED = {row.__name__: row for row in (speed, typing)}


def rows(name, run):
    return "\n".join(f"| {' | '.join(row)} |" for row in (COUNTED | TIMED)[name](run))


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--engine", type=click.Choice(["whisper", "vosk"]), default="whisper", show_default=True)
@click.option("--model", default="", help="A model's name or folder, for all rows but the timed ones.")
@click.option("--only", multiple=True, type=click.Choice([*COUNTED, *TIMED]), help="Just these rows.")
@click.option("--share", default=1, metavar="N", help="At each noise level, every Nth coffee order.")
def main(data, engine, model, only, share):
    for name in ("whisper-base", "whisper-small"):
        models.ensure(name)
    with tempfile.TemporaryDirectory() as folder:
        run = Run(data, Path(folder, "config.toml"), engine, share)
        run.config_file.write_text(f"[listen]\nengine = '{engine}'\nmodel = '{model}'\n", "utf-8")
        click.echo("| measure | target | result | baseline |\n| --- | --- | --- | --- |")
        counted, timed = ([name for name in group if name in only or not only] for group in (COUNTED, TIMED))
        with ProcessPoolExecutor(2) as pool:
            for lines in pool.map(rows, counted, [run] * len(counted)):
                click.echo(lines)
        for name in timed:
            click.echo(rows(name, run))


if __name__ == "__main__":
    main()
