"""Print the table of docs/measurements.md: `python -m benchmarks DATA`.

That page says what DATA holds.
Rows that count run two at a time; rows that are timed run alone, last.
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click

from assistant import load_config, models
from benchmarks import accuracy, button, cases, exchanges, latency, night, scenes, speakers

STOCK_SHARE = 9  # the baseline is slow, so it hears only every ninth clip
EXCHANGES = 18


class Run(NamedTuple):
    data: Path
    config_file: Path
    engine: str
    share: int
    talk_minutes: int

    @property
    def config(self):
        return load_config(self.config_file)


def log(line):
    print(line, file=sys.stderr, flush=True)


def shares(tally):
    total = tally.total()
    return f"{tally['right'] / total:.1%} right, {tally['wrong'] / total:.1%} wrong, of {total}"


def _beside_stock(run, lines, scene, nearest=False):
    ours = accuracy.commands(accuracy.ours(run.config), run.config, lines, scene, log)
    stock = accuracy.commands(accuracy.stock(nearest), run.config, lines[::STOCK_SHARE], scene)
    return shares(ours), f"stock: {shares(stock)}"


def _table(run, decibels=scenes.TALK_DB):
    return lambda speech, random: scenes.at_the_table(speech, run.data, random, decibels=decibels)


def headline(run):
    lines = accuracy.command_lines(cases.HEADLINE, 20)
    found = _beside_stock(run, lines, _table(run), nearest=True)
    yield "NAME MOVE, RESONANCE at the noisy table", "95% right, under 1% wrong", *found


def others(run):
    found = _beside_stock(run, accuracy.command_lines(cases.OTHER_FAMILIES, 22), _table(run))
    yield "22 other phrasings at the noisy table", "none", *found


def calls(run):
    found = _beside_stock(run, accuracy.call_lines(run.data), _table(run))
    yield "a real MC's calls at the noisy table", "80% right, under 1% wrong", *found


def phone(run):
    found = _beside_stock(run, accuracy.call_lines(run.data), _table(run, scenes.TALK_AT_A_PHONE_DB))
    yield "the same from a phone", "92% right, under 1% wrong", *found


def _who(name, tallies):
    yield name, "90% right, 3% wrong", shares(tallies["known"]), ""
    yield "a stranger among them", "5% wrong", shares(tallies["stranger"]), ""


def voices(run):
    recogniser = accuracy.recogniser_of(run.config.listen)
    for name, noisy, apart in (
        ("a second apart", False, 1),
        ("a third of a second apart", False, 1 / 3),
        ("a third of a second apart, at the noisy table", True, 1 / 3),
    ):
        yield from _who(f"who spoke, {name}", speakers.five_voices(recogniser, run.data, noisy, apart))
    yield from _who("who spoke in real meetings", speakers.meetings(recogniser, run.data))


def _exchanges(run, noisy):
    chosen = exchanges.exchanges(run.data, "unseen", EXCHANGES)
    ours = exchanges.ours(accuracy.recogniser_of(run.config.listen))
    stock = exchanges.recorded(exchanges.stock(accuracy.faster_whisper()), run.data, chosen[::3], noisy)
    return shares(exchanges.recorded(ours, run.data, chosen, noisy)), f"stock: {shares(stock)}"


def rolls(run):
    yield "real exchanges: rolls recorded", "70% right, 5% wrong", *_exchanges(run, noisy=False)
    chosen = exchanges.exchanges(run.data, "unseen", EXCHANGES)
    yield (
        "the same as text",
        "none",
        shares(exchanges.recorded(exchanges.as_text, run.data, chosen, False)),
        "",
    )


def noisy_rolls(run):
    yield "real exchanges at the noisy table", "55% right, 5% wrong", *_exchanges(run, noisy=True)


def quiet(run):
    found = _beside_stock(run, accuracy.call_lines(run.data), scenes.in_quiet)
    yield "the same in a quiet room", "85% right, 1% wrong", *found


def pauses(run):
    lines = accuracy.command_lines(cases.HEADLINE, 6) + accuracy.call_lines(run.data)[::3]
    tally = accuracy.commands(
        accuracy.ours(run.config), run.config, accuracy.split_lines(lines), scenes.in_quiet, log
    )
    yield "commands and calls split by a pause, in a quiet room", "never half", shares(tally), ""


def coffee(run):
    tallies = accuracy.coffee(accuracy.ours(run.config), run.config, run.data, run.share, log).values()
    rates = [tally["right"] / tally.total() for tally in tallies]
    by_level = ", ".join(f"{rate * 100:.0f}" for rate in rates)
    result = f"{sum(rates) / len(rates):.1%} of {sum(tally.total() for tally in tallies)} ({by_level})"
    yield "coffee orders, real voices, 6 to 24 dB", "above 98.1%", result, "Picovoice Rhino, published: 98.1%"


def digits(run):
    paths = sorted(Path(run.data, "digits").glob("*.flac"))
    ours = accuracy.digits(accuracy.ours(run.config), run.config, paths, log)
    stock = accuracy.digits(accuracy.stock(), run.config, paths[::STOCK_SHARE])
    yield (
        "real spoken digits as answers",
        "97% right, under 1% wrong",
        shares(ours),
        f"stock: {shares(stock)}",
    )


def talk(run):
    found = night.measure(run.data, run.config_file, run.talk_minutes)
    log(found)
    yield (
        f"uninvited answers to {run.talk_minutes} minutes of talk",
        "at most 1 an hour",
        f"{len(found['uninvited'])} in {found['utterances']} utterances",
        "",
    )
    yield "listening to constant talk", "0.35", f"{found['load']:.2f} s of one core a second", ""
    yield "memory of `hear` in that time", "flat", "{} MB at first, {} at last".format(*found["memory"]), ""


def speed(run):
    found = latency.measure(run.data, engine=run.engine)
    for name, target in ("median", "0.30 of stock"), ("p95", "none"):
        result = f"{found[name]:.2f} s, {found[f'{name}_ratio']:.2f} of stock"
        yield (
            f"last word to first word, {name}",
            target,
            result,
            f"stock: {found[f'stock_{name}']:.2f} s",
        )
    for release, pressed in button.measure(commands=8, engine=run.engine).items():
        yield (
            f"button released {release} s after the last word, to first word, median",
            "0.25 of stock",
            f"{pressed['median']:.2f} s, {pressed['median_ratio']:.2f} of stock",
            f"stock: {pressed['stock_median']:.2f} s",
        )
    yield "listening to a quiet room", "under 5% of a core", f"{found['quiet_cpu']:.1%}", ""
    yield "peak memory, all of `listen`'s processes", "under 700 MB", f"{found['peak_megabytes']:.0f} MB", ""


COUNTED = {
    row.__name__: row
    for row in (
        talk,
        rolls,
        noisy_rolls,
        voices,
        headline,
        calls,
        coffee,
        phone,
        quiet,
        digits,
        pauses,
        others,
    )
}
TIMED = {"speed": speed}


def rows(name, run):
    return "\n".join(f"| {' | '.join(row)} |" for row in (COUNTED | TIMED)[name](run))


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--engine", type=click.Choice(["whisper", "vosk"]), default="whisper", show_default=True)
@click.option("--model", default="", help="A model's name or folder, for all rows but the timed ones.")
@click.option("--only", multiple=True, type=click.Choice([*COUNTED, *TIMED]), help="Just these rows.")
@click.option("--share", default=7, metavar="N", help="At each noise level, every Nth coffee order.")
@click.option("--talk-minutes", default=60, show_default=True)
def main(data, engine, model, only, share, talk_minutes):
    for name in ("whisper-base", "whisper-base.en", "whisper-small.en"):
        models.ensure(name)
    with tempfile.TemporaryDirectory() as folder:
        run = Run(data, Path(folder, "config.toml"), engine, share, talk_minutes)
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
