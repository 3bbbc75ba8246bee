"""The classifier of Pawar et al. (equations 1 to 8), with tagging, genre and place heads on its encoder."""

import torch
from corpus import GENRES, MARKER_KINDS, OUTPUTS, PLACES
from torch import Tensor, nn
from transformers import AutoModel

from storylint.model.tokens import CASINGS, TAGS

HIDDEN_UNITS = 500
TAGGER_UNITS = 256


class Network(nn.Module):
    def __init__(self, encoder: str, revision: str | None = None) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(encoder, revision=revision, attn_implementation="eager")
        self.encoder.get_input_embeddings().requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.casing = nn.Embedding(len(CASINGS), width)
        nn.init.zeros_(self.casing.weight)
        self.dropout = nn.Dropout(0.1)
        self.attention = nn.Linear(width, len(OUTPUTS))
        self.hidden = nn.Linear(2 * width, HIDDEN_UNITS)
        # Row c is category c's own output layer.
        self.output = nn.Linear(HIDDEN_UNITS, len(OUTPUTS))
        self.tagger = nn.Sequential(
            nn.Linear(width, TAGGER_UNITS), nn.ReLU(), nn.Linear(TAGGER_UNITS, len(MARKER_KINDS) * len(TAGS))
        )
        self.genre = nn.Linear(width, len(GENRES))
        self.place = nn.Linear(width, PLACES)

    def forward(self, ids: Tensor, casings: Tensor, mask: Tensor | None = None) -> tuple[Tensor, ...]:
        """Logits of the categories, of each token's tags, of the genre and of the place; and the tokens' mean state."""
        embedded = self.encoder.get_input_embeddings()(ids) + self.casing(casings)
        states = self.dropout(self.encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state)
        scores, mean = self.attention(states), states.mean(1)
        if mask is not None:
            scores = scores.masked_fill(~mask.unsqueeze(-1), -1e4)
            mean = (states * mask.unsqueeze(-1)).sum(1) / mask.sum(1, keepdim=True)
        pooled = scores.softmax(1).transpose(1, 2) @ states
        joined = torch.cat([states[:, :1].expand_as(pooled), pooled], -1)
        categories = (self.hidden(joined).relu() * self.output.weight).sum(-1) + self.output.bias
        tags = self.tagger(states).reshape(ids.shape[0], -1, len(MARKER_KINDS), len(TAGS))
        return categories, tags, self.genre(mean), self.place(mean), mean
