"""A chapter that is laid out for print gives the same powers as a plain one."""

import pytest

HEAD = "## Level 1\n\n### Eddy\n**When you stir the water**, roll +Wits.\n\n"
FULL = "**On a 10+,** it spins. Take +1 Forward.\n"
PARTIAL = "**On a 7-9,** choose 1:\n- It is loud\n- You take 1 Superficial Harm\n"
LAST = "- It is slow\n\n"
MISS = "**On a 6-,** it stills. You gain 1 Stain.\n"
NEXT = "### Swell\n**When you lift the water**, roll +Blood.\n\n**On a 10+,** you heal 1 Harm.\n"
PLAIN = f"{HEAD}{FULL}\n{PARTIAL}{LAST}{MISS}\n{NEXT}"
BREAKS = [
    '<div style="page-break-after: always"></div>',
    "<!-- revised -->",
    "<br>",
    "<hr/>",
    "<style>\n.page { color: red }\n</style>",
    "<div class='pageNumber auto'>7</div>",
    "\\page",
    "\\column",
    "\\pagebreakNum",
    "{{pageNumber,auto}}\n{{footnote PART 1}}\n\\page",
    "::",
]


def quoted(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


@pytest.mark.parametrize("mark", BREAKS)
def test_a_break_above_a_tier_an_option_or_a_heading_loses_nothing(read, mark):
    broken = f"{HEAD}{FULL}\n{mark}\n{PARTIAL}\n{mark}\n{LAST}{mark}\n{MISS}\n{mark}\n{NEXT}"
    moves = read(broken).moves
    assert moves == read(PLAIN).moves
    assert len(moves["eddy"]["lists"]["options"]) == 3
    assert moves["swell"]["full"]["effects"] == [{"add": "superficial", "amount": -1}]


@pytest.mark.parametrize(
    "laid_out",
    [
        f'<div class="power">\n{NEXT}</div>\n',
        quoted(NEXT),
        "> ### Swell\n\n" + NEXT.partition("\n")[2],
        "{{wide\n" + NEXT + "}}\n",
        "{{note\n" + NEXT + "}}\n",
        NEXT.replace("Swell", "Swell {#swell}"),
        "<h3>Swell</h3>\n<p><b>When you lift the water</b>, roll +Blood.</p>\n"
        "<p><strong>On a 10+,</strong> you heal 1 Harm.</p>",
    ],
)
def test_a_power_in_a_box_is_its_own_power(read, laid_out):
    assert read(PLAIN.replace(NEXT, laid_out)).moves == read(PLAIN).moves


@pytest.mark.parametrize("head", ["", "<tr><th>Roll</th><th>Result</th></tr>"])
@pytest.mark.parametrize("between", ["", "\n", "\n\n    "])
def test_an_html_table_gives_tiers(read, head, between):
    rows = ("<tr><td>10+</td><td>Wet. Take +1 Forward.</td></tr>", "<tr><td>7-9</td><td>Damp.</td></tr>")
    move = read(HEAD + between.join(("<table>", head, *rows, "</table>"))).moves["eddy"]
    assert (move["full"]["says"], move["full"]["effects"]) == (
        "Wet. Take +1 Forward.",
        [{"bonus": {"amount": 1}}],
    )
    assert move["partial"]["says"] == "Damp."


@pytest.mark.parametrize(
    "aside",
    [
        "{{note\n##### Advice\nYou take 2 Harm.\n}}",
        "> ##### Advice\n> You take 2 Harm.",
        "```\nYou take 2 Harm.\n```",
    ],
)
def test_a_sidebar_between_tiers_is_kept_as_text_and_never_applied(read, aside):
    move, plain = read(PLAIN.replace(MISS, f"{aside}\n\n{MISS}")).moves["eddy"], read(PLAIN).moves["eddy"]
    assert "You take 2 Harm." in move.pop("text")
    assert move == plain


def test_tiers_that_no_power_takes_are_reported(read):
    chapter = read(f"# Tidecraft\n\n## Drowning\n\n{MISS}\n{PLAIN}")
    assert chapter.notes == ['Tiers that belong to no power are not read, under "Drowning".']
