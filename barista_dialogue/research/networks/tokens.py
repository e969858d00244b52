"""Text to token ids and back: whole words, SentencePiece subwords, or an encoder's own."""

import io
import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import Any

import sentencepiece
import tokenizers

PAD, UNKNOWN, START, END = range(4)
UNKNOWN_WORD = "<unk>"
_RESERVED = ("<pad>", UNKNOWN_WORD, "<s>", "</s>")


class Tokenizer(ABC):
    file_name: str

    @abstractmethod
    def __init__(self, saved: bytes) -> None:
        self.saved = saved
        """What a checkpoint stores."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def encode(self, text: str) -> list[int]: ...

    @abstractmethod
    def decode(self, ids: Sequence[int]) -> str: ...


class Words(Tokenizer):
    file_name = "vocabulary.json"

    def __init__(self, saved: bytes) -> None:
        super().__init__(saved)
        self._words: list[str] = json.loads(saved)
        ids = list(enumerate(self._words))[len(_RESERVED) :]
        self._exact = {word: number for number, word in ids}
        self._any_case = {word.casefold(): number for number, word in reversed(ids)}

    @classmethod
    def learn(cls, texts: Sequence[str], size: int) -> "Words":
        """Learn at most `size` tokens. The more frequent ones get the lower ids."""
        counts = Counter(word for text in texts for word in text.split())
        words = [word for word, _ in counts.most_common(size - len(_RESERVED))]
        return cls(json.dumps([*_RESERVED, *words], indent=0).encode())

    def __len__(self) -> int:
        return len(self._words)

    def encode(self, text: str) -> list[int]:
        return [
            self._exact.get(word) or self._any_case.get(word.casefold(), UNKNOWN)
            for word in text.split()
        ]

    def decode(self, ids: Sequence[int]) -> str:
        return " ".join(self._words[number] for number in ids)


class Subwords(Tokenizer):
    file_name = "sentencepiece.model"

    def __init__(self, saved: bytes) -> None:
        super().__init__(saved)
        self._pieces = sentencepiece.SentencePieceProcessor(model_proto=saved)

    @classmethod
    def learn(cls, texts: Sequence[str], size: int) -> "Subwords":
        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(texts),
            model_writer=model,
            vocab_size=max(size, len(set("".join(texts))) + len(_RESERVED) + 1),
            hard_vocab_limit=False,
            character_coverage=1.0,
            normalization_rule_name="identity",  # A generated reply must decode to the same text.
            pad_id=PAD,
            unk_id=UNKNOWN,
            bos_id=START,
            eos_id=END,
            num_threads=1,  # The pieces depend on the number of threads.
            minloglevel=2,
        )
        return cls(model.getvalue())

    def __len__(self) -> int:
        return len(self._pieces)

    def encode(self, text: str) -> list[int]:
        return list(self._pieces.encode(text))

    def decode(self, ids: Sequence[int]) -> str:
        return str(self._pieces.decode(list(ids)))


class Pretrained(Tokenizer):
    """A Hugging Face encoder's tokens, kept together with the shape of that encoder."""

    file_name = "encoder.json"

    def __init__(self, saved: bytes) -> None:
        super().__init__(saved)
        record = json.loads(saved)
        self.architecture: dict[str, Any] = record["architecture"]
        self._pieces = tokenizers.Tokenizer.from_str(record["pieces"])
        self._pieces.no_padding()
        self._pieces.no_truncation()
        self._pieces.encode_special_tokens = True  # A customer's "[SEP]" is only text.
        sample = self._pieces.encode("a")
        words = [place for place, source in enumerate(sample.sequence_ids) if source is not None]
        self.opening: list[int] = sample.ids[: words[0]]
        self.closing: list[int] = sample.ids[words[-1] + 1 :]
        """The marks that the encoder expects around a text."""

    def __len__(self) -> int:
        return int(self._pieces.get_vocab_size())

    def encode(self, text: str) -> list[int]:
        return list(self._pieces.encode(text, add_special_tokens=False).ids)

    def decode(self, ids: Sequence[int]) -> str:
        return str(self._pieces.decode(list(ids)))


TOKENIZERS: dict[str, type[Tokenizer]] = {
    "words": Words,
    "subwords": Subwords,
    "pretrained": Pretrained,
}
