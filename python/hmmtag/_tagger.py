"""The Tagger class."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from hmmtag._process import Channel, Error
from hmmtag._records import Batch, Token, parse_arrays, words_record

# The bytes in a batch of tag_many. hmmtag tags one batch while Python reads the one before.
_BATCH_SIZE = 1 << 16

_has_text = re.compile(r"[^\s\x00-\x1f\x7f-\x9f]").search  # to hmmtag, a control character is white space


class Tagger:
    """A model, loaded once in a process of its own.

    model is the name of a built-in model, such as "zh", or the path of a model file. Without one, a text that is
    plainly in a built-in language gets that language's model, and all else is English. lexicon is the path of a list of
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
        self._options = ("auto" if model is None else os.fspath(model), lexicon, workers)
        options = zip(("model", "lexicon", "workers"), self._options, strict=True)
        flags = [f"--{name}={value}" for name, value in options if value is not None]
        self._channel = Channel(["tag", "--from=jsonl", "--to=arrays", *flags])
        self.tag("")  # so that a bad model or lexicon is reported now

    def tag(self, text: str) -> list[list[Token]]:
        """Cut text into sentences and words, and tag them."""
        batch = Batch()
        batch.add(text)
        [sentences] = batch.results(self._channel.exchange(batch.lines))
        return sentences

    def tag_many(self, texts: Iterable[str]) -> Iterator[list[list[Token]]]:
        """Yield what tag returns for each text, in order, using all cores.

        It reads ahead by about 128 KiB. An error is raised once the texts before its cause are yielded.
        """
        if isinstance(texts, str):
            raise TypeError("tag_many takes many texts: use tag for one")
        return self._stream(_batches(iter(texts)))

    def pos_tag(self, words: Iterable[str]) -> list[tuple[str, str]]:
        """Return (word, tag) for each word of one sentence, as NLTK's pos_tag does.

        The tag is the XPOS, or the UPOS if the model has none. A word that is empty or white space has the tag "".
        """
        if isinstance(words, str):
            raise TypeError("pos_tag takes a list of words: use tag for a text")
        words = list(words)
        try:
            real = list(filter(_has_text, words))
        except TypeError as error:
            raise TypeError(f"each word must be a str: {error}") from None
        tags: list[str] = []
        [answer] = self._channel.exchange([words_record(real)])
        for _, upos, xpos, *_ in parse_arrays(answer):
            tags += xpos if all(xpos) else [x or u or "" for x, u in zip(xpos, upos, strict=True)]
        if len(real) < len(words):
            rest = iter(tags)
            tags = [next(rest) if _has_text(word) else "" for word in words]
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

    def _stream(self, batches: Iterator[Batch]) -> Iterator[list[list[Token]]]:
        for batch, following in pairwise(chain(batches, [Batch()])):
            try:
                results = batch.results(self._channel.exchange(batch.lines, following.lines))
            except Error:  # one at a time, to raise it at the text that caused it
                results = (self.tag(text) for text, _ in batch.texts)
            yield from results
            if batch.error is not None:
                raise batch.error


def _batches(texts: Iterator[str]) -> Iterator[Batch]:
    batch = Batch()
    try:
        for text in texts:
            batch.add(text)
            if batch.size >= _BATCH_SIZE:
                yield batch
                batch = Batch()
    except Exception as error:
        batch.error = error
    yield batch
