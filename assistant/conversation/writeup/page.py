"""The write-up as one page that needs no other file, script or network."""

from collections.abc import Iterable
from html import escape

from assistant.conversation.writeup import pictures
from assistant.conversation.writeup.markdown import NOTHING
from assistant.conversation.writeup.story import Section, Story
from assistant.english import listing

_STYLE = """
:root { color-scheme: light dark }
:root { --ink: #241d20; --paper: #faf6f1; --quiet: #6b6064; --rule: #d9d0ca; --red: #a3162b }
@media (prefers-color-scheme: dark) {
  :root { --ink: #ece4e0; --paper: #181316; --quiet: #a89da0; --rule: #3d3438; --red: #f0808d }
}
body { background: var(--paper); color: var(--ink); font: 1.1rem/1.55 Georgia, serif; margin: 0 }
main { max-width: 42rem; margin: auto; padding: 2rem 1.2rem 4rem; overflow-wrap: anywhere }
h1 { font-size: 2.3rem; line-height: 1.1; margin: 0 }
h2 { border-bottom: 1px solid var(--rule); color: var(--red); font-size: 1.25rem; margin: 2.2rem 0 .6rem }
h1 + p, figcaption { color: var(--quiet); font-style: italic }
ul { margin: 0; padding-left: 1.2rem }
li { margin: .25rem 0 }
figure { margin: 1rem 0; overflow-x: auto }
figcaption { font-size: .95rem }
svg { font: 16px system-ui, sans-serif; min-width: 21rem; width: 100% }
table { border-collapse: collapse; font: 1rem system-ui, sans-serif; overflow-wrap: normal; width: 100% }
th, td { border-bottom: 1px solid var(--rule); padding: .4rem .5rem; text-align: left }
td { white-space: nowrap }
"""


def page(story: Story) -> str:
    parts = [f"<h1>{escape(story.title)}</h1>", f"<p>{escape(listing(story.cast))}</p>" * bool(story.cast)]
    parts += _sections(story.scenes) if story.scenes else [f"<p>{NOTHING}</p>"]
    if (chart := story.chart) and chart.scenes:
        parts += [
            f"<h2>{escape(chart.title)} through the night</h2>",
            f"<figure>{pictures.chart(chart)}</figure>",
        ]
    if story.ties:
        arrows = listing(dict.fromkeys(tie.kind for tie in story.ties if tie.directed), "or")
        dashes = listing(dict.fromkeys(tie.kind for tie in story.ties if not tie.directed), "or")
        key = [f"An arrow is a {arrows}, and points to whoever is owed."] * bool(arrows)
        key += [f"A dashed line leads to a {dashes}."] * bool(dashes)
        caption = f"<figcaption>{escape(' '.join(key))}</figcaption>"
        party = [*story.cast, *filter(None, [story.group])]
        parts += ["<h2>Ties</h2>", f"<figure>{pictures.tie_map(party, story.ties)}{caption}</figure>"]
    parts += _sections(story.summary)
    if story.table:
        heading, *rows = story.table
        cells = ["<td></td>" + "".join(f'<th scope="col">{escape(each)}</th>' for each in heading[1:])]
        for name, *levels in rows:
            cells.append(f'<th scope="row">{escape(name)}</th>' + "".join(f"<td>{e}</td>" for e in levels))
        table = "".join(f"<tr>{row}</tr>" for row in cells)
        parts += ["<h2>The sheets</h2>", f'<figure tabindex="0"><table>{table}</table></figure>']
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    head += f"<title>{escape(story.title)}</title><style>{_STYLE}</style>"
    return "\n".join(("<!doctype html>", f'<html lang="en">{head}<main>', *parts, "</main></html>\n"))


def _sections(sections: Iterable[Section]) -> list[str]:
    def item(text: str, grave: bool) -> str:
        return f"<li><strong>{escape(text)}</strong></li>" if grave else f"<li>{escape(text)}</li>"

    return [
        f"<h2>{escape(title)}</h2><ul>{''.join(item(*e) for e in lines)}</ul>" for title, lines in sections
    ]
