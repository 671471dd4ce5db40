"""Fits the sentence model, and writes weights.npz beside this file. Needs the `fit` extra.

    python -m models.sentences.fit DATA

DATA holds real-games/crd3/. A twentieth of the sentences is kept back, and scored at the end.
"""

import random
import zlib
from collections import Counter
from pathlib import Path

import click
import numpy as np
import torch
from torch import nn

from assistant.understanding.model.network import ROLES, STRIDES, Network, unknown
from models.sentences import sentences

HERE = Path(__file__).parent
EMBEDDING, WIDTH, BATCH = 48, 80, 48
UNMARKED = [ROLES.index(role) for role in ("talk", "yes", "no")]  # what a real game's unmarked word may be


class Tagger(nn.Module):
    """One member of `Network`."""

    def __init__(self, words):
        super().__init__()
        self.embedding = nn.Embedding(words, EMBEDDING)
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.layers = nn.ModuleDict(
            {"start": nn.Linear(EMBEDDING, WIDTH), "roles": nn.Linear(WIDTH, len(ROLES))}
            | {str(depth): nn.Linear(3 * WIDTH, WIDTH) for depth in range(len(STRIDES))}
        )
        self.dropout = nn.Dropout(0.12)

    def forward(self, words):
        state = self.layers["start"](self.dropout(self.embedding(words)))
        for depth, stride in enumerate(STRIDES):
            if stride:
                padded = nn.functional.pad(state, (0, 0, stride, stride))
                before, after = padded[:, : -2 * stride], padded[:, 2 * stride :]
            else:
                before, after = state.cummax(1)[0], state.flip(1).cummax(1)[0].flip(1)
            state = state + self.dropout(self.layers[str(depth)](torch.cat([before, state, after], 2)).relu())
        return self.layers["roles"](state)


def batches(rows, index, chance):
    """Sentences of one length go together, so that nothing is padded."""
    by_length = {}
    for row in rows:
        by_length.setdefault(len(row), []).append(row)
    groups = [same[at : at + BATCH] for same in by_length.values() for at in range(0, len(same), BATCH)]
    chance.shuffle(groups)
    for group in groups:
        words = [["<", *(w if w in index else unknown(w) for w, _ in row), ">"] for row in group]
        roles = [[ROLES.index(role) if role else -1 for _, role in row] for row in group]
        yield torch.tensor([[index[w] for w in row] for row in words]), torch.tensor(roles)


def fitted(corpus, words, epochs, seed):
    torch.manual_seed(seed)
    chance, index, model = random.Random(seed), {w: at for at, w in enumerate(words)}, Tagger(len(words))
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    for epoch in range(epochs):
        steps = list(batches(sentences.epoch(corpus, chance), index, chance))
        for step, (given, roles) in enumerate(steps):
            done = (epoch + step / len(steps)) / epochs
            optimiser.param_groups[0]["lr"] = 4e-3 * min(done * 20 + 0.01, 1 - done)
            logs = model(given)[:, 1:-1].log_softmax(2)
            marked = logs.gather(2, roles.clamp(0)[..., None])[..., 0]
            loss = -torch.where(roles < 0, logs[..., UNMARKED].logsumexp(2), marked).sum() / BATCH
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 2)
            optimiser.step()
    weights = {"embedding": model.embedding.weight}
    for name, layer in model.layers.items():
        weights |= {f"{name}.weight": layer.weight.T, f"{name}.bias": layer.bias[None]}
    return {name: each.detach().numpy().astype(np.float16) for name, each in weights.items()}


def report(network, rows):
    right, found, wanted = Counter(), Counter(), Counter()
    for row in rows:
        best = network.chances([word for word, _ in row]).argmax(axis=1)
        for (_, role), guess in zip(row, (ROLES[at] for at in best), strict=True):
            guess = "talk" if role is None and guess in ("yes", "no") else guess
            found[guess] += 1
            wanted[role or "talk"] += 1
            right[guess] += guess == (role or "talk")
    for role in filter(wanted.get, ROLES):
        precision, recall = right[role] / max(1, found[role]), right[role] / wanted[role]
        print(f"{role}: {wanted[role]} words, precision {precision:.0%}, recall {recall:.0%}")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--members", default=3)
@click.option("--epochs", default=12)
def main(data, members, epochs):
    torch.set_num_threads(1)
    every = sentences.corpus(data)

    def is_kept_back(row):
        return zlib.crc32(repr(row).encode()) % 20 == 0

    corpus = sentences.Corpus(*([row for row in rows if not is_kept_back(row)] for rows in every))
    marked = Counter(word for row in (*corpus.written, *corpus.real, *corpus.framed) for word, _ in row)
    talked = Counter(word for row in corpus.talk for word, _ in row)
    known = (word for word in marked | talked if marked[word] >= 2 or talked[word] >= 30)
    words = sorted({"<", ">", *map(unknown, ("", "ed", "ing", "ly", "s")), *known})
    print(
        f"{', '.join(f'{len(rows)} {name}' for name, rows in corpus._asdict().items())}; {len(words)} words"
    )
    each = [fitted(corpus, words, epochs, seed) for seed in range(members)]
    weights = {"words": np.array(words)} | {name: np.stack([one[name] for one in each]) for name in each[0]}
    np.savez_compressed(HERE / "weights.npz", **weights)
    report(Network(weights), [row for rows in every[:2] for row in rows if is_kept_back(row)])


if __name__ == "__main__":
    main()
