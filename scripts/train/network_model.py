"""The recurrent network, and how it first learns words and grammar from unlabelled prose."""

from dataclasses import dataclass

import torch
from torch import nn
from torch.nn import functional

from common import Json, quantized

PADDING, UNKNOWN = 0, 1
SEQUENCES, BAGS = 3, 7  # As in src/reading/features/sequences.ts.
DROPOUT, WORD_DROPOUT = 0.3, 0.08


@dataclass(frozen=True)
class Shape:
    vector: int
    forward: int
    backward: int
    hidden: int
    pretraining_steps: int


class Network(nn.Module):
    """src/reading/model/network.ts computes the same."""

    word_classes: torch.Tensor

    def __init__(self, shape: Shape, word_classes: torch.Tensor, outputs: int) -> None:
        super().__init__()
        self.register_buffer("word_classes", word_classes, persistent=False)
        self.words = nn.Embedding(len(word_classes), shape.vector)
        self.classes = nn.Embedding(int(word_classes.max()) + 1, shape.vector)
        for table in self.words, self.classes:
            nn.init.normal_(table.weight, 0, 0.1)
        self.ahead = nn.LSTM(shape.vector, shape.forward, batch_first=True)
        self.back = nn.LSTM(shape.vector, shape.backward, batch_first=True)
        self.hidden = nn.Linear(4 * shape.forward + 2 * shape.backward + BAGS * shape.vector, shape.hidden)
        self.output = nn.Linear(shape.hidden, outputs)

    def vectors(self, words: torch.Tensor) -> torch.Tensor:
        return self.words(words) + self.classes(self.word_classes[words])

    def forward(self, parts: list[torch.Tensor]) -> torch.Tensor:
        lengths = [(part != PADDING).sum(1) for part in parts]
        widths = [max(1, int(length.max())) for length in lengths]
        words = torch.cat([part[:, :width] for part, width in zip(parts, widths, strict=True)], 1)
        if self.training:
            words = torch.where((torch.rand(words.shape) < WORD_DROPOUT) & (words != PADDING), UNKNOWN, words)
        distinct, places = torch.unique(words, return_inverse=True)
        table = self.vectors(distinct) * (distinct != PADDING)[:, None]
        rows, ordered = len(words), sum(widths[:SEQUENCES])

        inputs = table.index_select(0, places[:, :ordered].reshape(-1)).view(rows, ordered, -1)
        inputs = inputs * functional.dropout(torch.ones(rows, 1, table.shape[1]), DROPOUT / 2, self.training)
        summaries = []
        for sequence, length, lstm in zip(
            inputs.split(widths[:SEQUENCES], 1), lengths, (self.ahead, self.back, self.ahead), strict=False
        ):
            steps, ends = torch.arange(sequence.shape[1]), length[:, None]
            last_and_pooled = torch.stack([(steps == ends - 1).float(), (steps < ends) / ends.sqrt()], 1)
            summaries.append(torch.bmm(last_and_pooled, lstm(sequence)[0]).flatten(1))

        bag = torch.repeat_interleave(torch.arange(BAGS), torch.tensor(widths[SEQUENCES:]))
        shares = torch.stack(lengths[SEQUENCES:], 1).clamp(min=1).rsqrt()[:, bag]
        counts = torch.zeros(rows, BAGS * len(distinct)).scatter_add_(
            1, places[:, ordered:] + bag * len(distinct), shares
        )
        summaries.append((counts.view(rows * BAGS, -1) @ table).view(rows, -1))
        hidden = self.hidden(functional.dropout(torch.cat(summaries, 1), DROPOUT, self.training)).relu()
        return self.output(functional.dropout(hidden, DROPOUT, self.training))

    @torch.no_grad()
    def round_and_store(self, vocabulary: list[str]) -> Json:
        """Rounds the weights to what is stored, so that the scores given from here on are those of the product."""

        def stored(weights: torch.Tensor) -> Json:
            matrix, rounded = quantized(weights.numpy())
            weights.copy_(torch.tensor(rounded))
            return matrix

        def layer(weights: torch.Tensor, bias: torch.Tensor) -> Json:
            return {"weights": stored(weights), "bias": [round(value, 5) for value in bias.tolist()]}

        def lstm(module: nn.LSTM) -> Json:
            inputs, state, input_bias, state_bias = module.parameters()
            return {"input": layer(inputs, input_bias + state_bias), "state": stored(state)}

        self.words.weight.copy_(self.vectors(torch.arange(len(self.word_classes))))
        self.classes.weight.zero_()
        return {
            "words": "\n".join(vocabulary),
            "vectors": stored(self.words.weight),
            "forward": lstm(self.ahead),
            "backward": lstm(self.back),
            "hidden": layer(self.hidden.weight, self.hidden.bias),
            "output": layer(self.output.weight, self.output.bias),
        }


def pretrain(network: Network, shape: Shape, prose: torch.Tensor) -> None:
    """Has each LSTM predict the next word in its direction, against a sample of the vocabulary."""
    heads = nn.ModuleList(nn.Linear(size, shape.vector) for size in (shape.forward, shape.backward))
    vocabulary = torch.arange(len(network.word_classes))
    bias = nn.Parameter(torch.zeros(len(vocabulary)))
    odds = functional.normalize((torch.bincount(prose, minlength=len(vocabulary)) + 1.0) ** 0.6, p=1, dim=0)
    optimizer = torch.optim.AdamW([*network.parameters(), *heads.parameters(), bias], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 0.08 / shape.forward**0.5, shape.pretraining_steps, pct_start=0.05
    )
    for _ in range(shape.pretraining_steps):
        batch = prose[torch.randint(len(prose) - 41, (64, 1)) + torch.arange(41)]
        table, rivals, offsets = (
            network.vectors(vocabulary),
            torch.multinomial(odds, 256, replacement=True),
            bias - odds.log(),
        )
        loss = torch.zeros(())
        for lstm, head, words in zip((network.ahead, network.back), heads, (batch, batch.flip(1)), strict=True):
            guesses = head(lstm(functional.embedding(words[:, :-1], table))[0]).flatten(0, 1)
            following = words[:, 1:].flatten()
            right = (guesses * functional.embedding(following, table)).sum(1) + offsets[following]
            wrong = torch.addmm(offsets[rivals], guesses, table[rivals].T).logsumexp(1)
            loss = loss + (torch.logaddexp(right, wrong) - right).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
