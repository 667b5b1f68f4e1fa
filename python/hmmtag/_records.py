"""The lines that `hmmtag tag --from jsonl --to arrays` reads and writes."""

import json
import re
from itertools import repeat
from typing import Any, NamedTuple

MAX_LINE = 16 << 20  # the bytes that hmmtag accepts in a record

# Where to cut a text that is too long for one record, best first. Only the first is sure to change no tag.
_BREAKS = (r"\n\s*\n", r"[.!?]\s|[。！？]", r"\s")
_SURROGATE = "[\ud800-\udfff]"

_to_json = json.JSONEncoder(ensure_ascii=False).encode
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


def record(field: str, value: str | list[str]) -> bytes:
    line = f'{{"{field}":{_to_json(value)}}}\n'
    try:
        return line.encode()
    except UnicodeEncodeError:  # UTF-8 has no surrogates. One character for each keeps the offsets.
        return re.sub(_SURROGATE, "\ufffd", line).encode()


def text_records(text: str, start: int = 0) -> list[tuple[int, bytes]]:
    """Return the records for a text, each with its offset. There is one, unless the text is huge."""
    line = record("text", text)
    if len(line) > MAX_LINE:
        for pattern in _BREAKS:
            if found := re.compile(pattern).search(text, len(text) // 4, len(text) * 3 // 4):
                cut = found.end()
                return text_records(text[:cut], start) + text_records(text[cut:], start + cut)
    return [(start, line)]


def parse_arrays(line: bytes) -> list[list[list[Any]]]:
    """Return the sentences of an answer. Each has an array for each field of Token."""
    sentences: list[list[list[Any]]] = _from_json(line.decode())[0]
    return sentences


def parse_tokens(line: bytes) -> list[list[Token]]:
    # With tuple.__new__ in place of Token, no Python code runs for each word, which doubles the speed.
    return [list(map(tuple.__new__, repeat(Token), zip(*arrays, strict=True))) for arrays in parse_arrays(line)]


def restore(sentences: list[list[Token]], text: str, start: int) -> list[list[Token]]:
    """Undo what text_records did to the part of text at start: make offsets count from 0, and put surrogates back."""

    def restored(token: Token) -> Token:
        begin, end = start + token.start, start + token.end
        word = text[begin:end] if "\ufffd" in token.text else token.text
        return Token(word, token.upos, token.xpos, token.lemma, token.feats, begin, end)

    return [list(map(restored, sentence)) for sentence in sentences]
