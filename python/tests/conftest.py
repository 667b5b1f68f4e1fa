import pytest

import hmmtag


@pytest.fixture
def tagger():
    with hmmtag.Tagger() as tagger:
        yield tagger
