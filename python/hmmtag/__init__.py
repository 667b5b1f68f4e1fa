"""Part-of-speech tags, lemmas and morphological features, from the hmmtag program that is installed with this package.

>>> import hmmtag
>>> hmmtag.pos_tag(["The", "dogs", "barked", "."])
[('The', 'DT'), ('dogs', 'NNS'), ('barked', 'VBD'), ('.', '.')]
>>> [(token.text, token.upos) for sentence in hmmtag.tag("I like it.") for token in sentence]
[('I', 'PRON'), ('like', 'VERB'), ('it', 'PRON'), ('.', 'PUNCT')]
"""

from collections.abc import Iterable, Iterator
from functools import cache

from hmmtag._process import Error
from hmmtag._records import Token
from hmmtag._tagger import Tagger

__all__ = ["Error", "Tagger", "Token", "pos_tag", "tag", "tag_many"]


def tag(text: str, model: str | None = None) -> list[list[Token]]:
    """Cut text into sentences and words, and tag them. See Tagger for the model."""
    return _shared(model).tag(text)


def tag_many(texts: Iterable[str], model: str | None = None) -> Iterator[list[list[Token]]]:
    """Yield what tag returns for each text, in order, using all cores."""
    return _shared(model).tag_many(texts)


def pos_tag(words: Iterable[str], model: str | None = None) -> list[tuple[str, str]]:
    """Return (word, tag) for each word of one sentence, as NLTK's pos_tag does. For English the tags are Penn's."""
    return _shared(model).pos_tag(words)


@cache
def _shared(model: str | None) -> Tagger:
    return Tagger(model)
