"""The Tagger class."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain

from hmmtag._process import Channel, Error
from hmmtag._records import Token, parse_arrays, parse_tokens, record, restore, text_records

# tag_many takes texts until they have this many characters: enough to occupy all cores, and little to hold.
_BATCH = 1 << 17


class Tagger:
    """A model, loaded once in a process of its own.

    model is the name of a built-in model, such as "zh", or the path of a model file. lexicon is the path of a list of
    words and their tags. workers limits the cores that tag_many uses.

    Threads and forked processes may share a Tagger, and it can be pickled. Its process ends at close, at the end of a
    with block, when the Tagger is no longer referred to, or with Python.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        lexicon: str | os.PathLike[str] | None = None,
        workers: int | None = None,
    ) -> None:
        # Paths are made absolute, since the process may be started again from another folder.
        if model is not None and os.path.isfile(model):
            model = os.path.abspath(model)
        if lexicon is not None:
            lexicon = os.path.abspath(lexicon)
        self._options = (None if model is None else os.fspath(model), lexicon, workers)
        options = zip(("model", "lexicon", "workers"), self._options, strict=True)
        flags = [f"--{name}={value}" for name, value in options if value is not None]
        self._channel = Channel(["tag", "--from=jsonl", "--to=arrays", *flags])
        self.tag("")  # so that a bad model or lexicon is reported now

    def tag(self, text: str) -> list[list[Token]]:
        """Cut text into sentences and words, and tag them."""
        return self._tag_batch([_checked(text)])[0]

    def tag_many(self, texts: Iterable[str]) -> Iterator[list[list[Token]]]:
        """Yield what tag returns for each text, in order, using all cores.

        It reads ahead by about 130,000 characters. An error is raised once the texts before its cause are yielded.
        """
        if isinstance(texts, str):
            raise TypeError("tag_many takes many texts: use tag for one")
        return chain.from_iterable(map(self._tag_until_error, _batches(texts)))

    def pos_tag(self, words: Iterable[str]) -> list[tuple[str, str]]:
        """Return (word, tag) for each word of one sentence, as NLTK's pos_tag does.

        The tag is the XPOS, or the UPOS if the model has none. A word that is empty or white space has the tag "".
        """
        if isinstance(words, str):
            raise TypeError("pos_tag takes a list of words: use tag for a text")
        words = list(words)
        try:
            real = list(filter(str.strip, words))
        except TypeError as error:
            raise TypeError(f"each word must be a str: {error}") from None
        tags: list[str] = []
        for _, upos, xpos, *_ in self._channel.exchange([record("tokens", real)], parse_arrays)[0]:
            tags += xpos if all(xpos) else [x or u or "" for x, u in zip(xpos, upos, strict=True)]
        if len(real) < len(words):
            rest = iter(tags)
            tags = [next(rest) if word.strip() else "" for word in words]
        return list(zip(words, tags, strict=True))

    def close(self) -> None:
        """End the process. Later calls raise ValueError."""
        self._channel.close()

    def __enter__(self) -> "Tagger":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type["Tagger"], tuple[object, ...]]:
        return type(self), self._options

    def _tag_until_error(self, texts: list[str]) -> Iterable[list[list[Token]]]:
        try:
            return self._tag_batch(texts)
        except Error:
            return map(self.tag, texts)  # one at a time, to raise it at the text that caused it

    def _tag_batch(self, texts: list[str]) -> list[list[list[Token]]]:
        records = [(i, start, line) for i, text in enumerate(texts) for start, line in text_records(text)]
        answers = self._channel.exchange([line for _, _, line in records], parse_tokens)
        results: list[list[list[Token]]] = [[] for _ in texts]
        for (i, start, line), sentences in zip(records, answers, strict=True):
            altered = start > 0 or "\ufffd".encode() in line
            results[i] += restore(sentences, texts[i], start) if altered else sentences
        return results


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"a text must be a str, not {type(text).__name__}: {text!r:.40}")
    return text


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    try:
        for text in texts:
            batch.append(_checked(text))
            size += len(text) + 16  # so that empty texts fill a batch too
            if size >= _BATCH:
                yield batch
                batch, size = [], 0
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch
