"""The student's table of substitute vectors, and the ensemble's labels that it learns from."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from training.batches import NO_LABEL
from training.examples import Example
from training.hub import pinned
from training.label_substitutes import KEPT, POS, forms, open_vocabulary
from training.network.tagger import SUBSTITUTE_WIDTH
from training.precision import autocast

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"


@torch.no_grad()
def word_vectors(words: list[str]) -> Tensor:
    """Unit vectors for words out of context."""
    tokenizer, model = pinned(AutoTokenizer, EMBEDDER), pinned(AutoModel, EMBEDDER)
    vectors = []
    for start in range(0, len(words), 512):
        inputs = tokenizer(words[start : start + 512], padding=True, return_tensors="pt")
        with autocast():
            vectors.append((model(**inputs)[0] * inputs["attention_mask"][..., None]).sum(1))
    return functional.normalize(torch.cat(vectors).float())


class Substitutes(nn.Module):
    def __init__(self, train: list[Example]) -> None:
        """Takes the labels out of the examples, and leaves each word the row of its own."""
        super().__init__()
        vocabulary = open_vocabulary()
        labels: list[list] = []
        for example in train:
            example["substitute_row"] = [NO_LABEL] * len(example["words"])
            for label in example.pop("substitutes", ()):
                example["substitute_row"][label[0]] = len(labels)
                labels.append(label)
        self.pos = torch.tensor([label[1] for label in labels], dtype=torch.long)
        self.lemmas = torch.tensor([label[2] for label in labels], dtype=torch.long).view(-1, KEPT)
        self.shares = functional.normalize(torch.tensor([label[3] for label in labels]).view(-1, KEPT).float(), p=1)
        self.barred = torch.full((len(POS), len(vocabulary)), -30.0)
        for _, lemma, pos in forms():
            self.barred[POS.index(pos), vocabulary[lemma]] = 0
        # Starting from a sentence encoder's view of each lemma lets rare lemmas share what common ones learn.
        static = word_vectors(list(vocabulary))
        self.static = (static - static.mean(0)) / static.std()
        self.project = nn.Linear(static.shape[1], SUBSTITUTE_WIDTH, bias=False)
        self.residual = nn.Parameter(torch.zeros(len(vocabulary), SUBSTITUTE_WIDTH))
        self.bias = nn.Parameter(torch.zeros(len(vocabulary)))

    def table(self) -> Tensor:
        return self.project(self.static) + self.residual

    def loss(self, vectors: Tensor, rows: Tensor) -> Tensor:
        logits = functional.linear(vectors, self.table(), self.bias).float() + self.barred[self.pos[rows]]
        return -(logits.log_softmax(1).gather(1, self.lemmas[rows]) * self.shares[rows]).sum()
