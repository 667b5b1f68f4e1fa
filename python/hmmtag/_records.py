"""The lines that `hmmtag tag --from jsonl --to arrays` reads and writes."""

import json
import re
from collections.abc import Iterator
from itertools import repeat
from json.encoder import encode_basestring
from typing import Any, NamedTuple

MAX_LINE = 16 << 20  # the bytes that hmmtag accepts in a record

# Where to cut a text that is too long for one record, best first. Only the first is sure to change no tag.
_BREAKS = (r"\n\s*\n", r"[.!?]\s|[。！？]", r"\s")
_SURROGATE = "[\ud800-\udfff]"

_from_json = json.JSONDecoder().raw_decode


class Token(NamedTuple):
    """A word and what is known about it. A field that the model does not give is None."""

    text: str
    upos: str | None
    """The Universal Dependencies part of speech: "NOUN"."""
    xpos: str | None
    """The treebank's own part of speech, which for English is Penn's: "NNS"."""
    lemma: str | None
    feats: str | None
    """Morphological features, as in CoNLL-U: "Mood=Ind|Tense=Past"."""
    start: int
    """With end, where the word is in the text: text[start:end]."""
    end: int


def _encode(line: str) -> bytes:
    try:
        return line.encode()
    except UnicodeEncodeError:  # UTF-8 has no surrogates. One character for each keeps the offsets.
        return re.sub(_SURROGATE, "\ufffd", line).encode()


def words_record(words: list[str]) -> bytes:
    return _encode(f'{{"tokens":[{",".join(map(encode_basestring, words))}],"tags_only":true}}\n')


class Batch:
    """The records for some texts. A text has one, unless it is huge."""

    def __init__(self) -> None:
        self.lines: list[bytes] = []
        self.size = 0
        # Each text, with the offsets in it of its records, or None if its one record is an exact copy.
        self.texts: list[tuple[str, list[int] | None]] = []
        self.error: Exception | None = None  # what stopped the next text from being added

    def add(self, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError(f"a text must be a str, not {type(text).__name__}: {text!r:.40}")
        starts = self._add_records(text, 0)
        exact = len(starts) == 1 and (text.isascii() or not re.search(_SURROGATE, text))
        self.texts.append((text, None if exact else starts))

    def _add_records(self, text: str, start: int) -> list[int]:
        line = _encode(f'{{"text":{encode_basestring(text)}}}\n')
        if len(line) > MAX_LINE:
            for pattern in _BREAKS:
                if found := re.compile(pattern).search(text, len(text) // 4, len(text) * 3 // 4):
                    cut = found.end()
                    return self._add_records(text[:cut], start) + self._add_records(text[cut:], start + cut)
        self.lines.append(line)
        self.size += len(line)
        return [start]

    def results(self, answers: list[bytes]) -> Iterator[list[list[Token]]]:
        """Yield the sentences of each text. Made only when wanted, most tokens are gone before the collector runs."""
        parsed = map(_parse_tokens, answers)
        for text, starts in self.texts:
            if starts is None:
                yield next(parsed)
            else:
                yield [[_restore(t, text, start) for t in sentence] for start in starts for sentence in next(parsed)]


def parse_arrays(line: bytes) -> list[list[list[Any]]]:
    """Return the sentences of an answer. Each has an array for each field of Token."""
    sentences: list[list[list[Any]]] = _from_json(line.decode())[0]
    return sentences


def _parse_tokens(line: bytes) -> list[list[Token]]:
    # With tuple.__new__ in place of Token, no Python code runs for each word.
    return [list(map(tuple.__new__, repeat(Token), zip(*arrays, strict=True))) for arrays in parse_arrays(line)]


def _restore(token: Token, text: str, offset: int) -> Token:
    """Place a token of the record that starts at an offset of text, and put its surrogates back."""
    start, end = offset + token.start, offset + token.end
    word = text[start:end] if "\ufffd" in token.text else token.text
    return Token(word, token.upos, token.xpos, token.lemma, token.feats, start, end)
