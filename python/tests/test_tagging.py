import doctest
import itertools
import json
import pickle
import random
import re
import subprocess
from pathlib import Path

import pytest

import hmmtag
from hmmtag import _records
from hmmtag._process import find_binary

ROOT = Path(__file__).parents[2]
PROSE = (ROOT / "docs/samples/farm.txt").read_text(encoding="utf-8") + "\nI can't see the café 😀. Dr. Lee's e-mail?"


def command(*args, text=None):
    return subprocess.run([find_binary(), *args], input=text, capture_output=True, check=True, encoding="utf-8").stdout


def command_tags(text, *args):
    sentences = map(json.loads, command("tag", "--to", "jsonl", *args, text=text).splitlines())
    return [[tuple(map(token.get, hmmtag.Token._fields)) for token in s["tokens"]] for s in sentences]


def words(sentences):
    return [token.text for sentence in sentences for token in sentence]


def check_nothing_is_lost(text, sentences):
    end = 0
    for token in itertools.chain.from_iterable(sentences):
        assert text[token.start : token.end] == token.text
        assert token.start >= end
        assert not re.search(r"[^\s\x00-\x1f\x7f-\x9f\u200b\ufeff]", text[end : token.start])
        end = token.end
    assert not re.search(r"[^\s\x00-\x1f\x7f-\x9f\u200b\ufeff]", text[end:])


def test_tags_equal_the_commands():
    assert hmmtag.tag(PROSE) == command_tags(PROSE)


@pytest.mark.parametrize(("model", "text"), [("zh", "我爱北京天安门。"), ("fr", "Il parle du chat au voisin.")])
def test_other_languages(model, text):
    assert hmmtag.tag(text, model) == command_tags(text, "-m", model)
    assert len(words(hmmtag.tag(text, model))) > 3


def test_each_text_gets_its_own_language():
    texts = ["我爱北京天安门。", "The dog barks.", "Der Hund ist nicht in dem Haus, und wir haben auch keine Katze."]
    expected = [command_tags(text, "-m", model) for text, model in zip(texts, ["zh", "en", "de"], strict=True)]
    assert list(hmmtag.tag_many(texts)) == list(map(hmmtag.tag, texts)) == expected


def test_pos_tag_equals_the_commands():
    sentence = ["They", "do", "n't", "permit", "us", "to", "get", "the", "permit", "."]
    [expected] = command_tags(" ".join(sentence), "--from", "tokens")
    assert hmmtag.pos_tag(iter(sentence)) == [(token[0], token[2]) for token in expected]


def test_pos_tag_gives_upos_when_the_model_has_no_xpos():
    assert hmmtag.pos_tag(["Il", "parle", "."], "fr") == [("Il", "PRON"), ("parle", "VERB"), (".", "PUNCT")]


@pytest.mark.parametrize(
    "sentence", [[], [""], ["New York", " ", "is\n", "\ud800", "\0", "\x1c", "\u200b", '"\\'], ["dog"] * 50_000]
)
def test_pos_tag_gives_one_pair_for_each_word(sentence):
    pairs = hmmtag.pos_tag(sentence)
    assert [word for word, _ in pairs] == sentence
    assert all(tag for word, tag in pairs if word.isalpha())


@pytest.mark.parametrize("text", ["", " ", "\n\n", "\r\n\t"])
def test_blank_text_has_no_sentences(text):
    assert hmmtag.tag(text) == []


def test_any_string_keeps_its_characters_and_offsets():
    parts = ["dog", "Don't", ".", " ", "\n", "\r\n", "\n\n", "\0", "\x1b", "\x85", "\u2028", "\ufeff", "\ufffd"]
    parts += ["\ud83d", "\ude00", "😀", "e\u0301", "北京", '"', "\\", "\\u0041", "<b>", '{"text":1}']
    rng = random.Random(1)
    texts = ["".join(rng.choices(parts, k=rng.randrange(12))) for _ in range(2000)]
    for text, sentences in zip(texts, hmmtag.tag_many(texts, "en"), strict=True):
        check_nothing_is_lost(text, sentences)
        assert sentences == hmmtag.tag(text, "en")


def test_a_text_larger_than_a_record():
    text = ("The dog barks." + " " * 10_000) * 2000
    sentences = hmmtag.tag(text)
    assert len(text) > _records.MAX_LINE
    assert len(sentences) == 2000
    check_nothing_is_lost(text, sentences)


def test_cutting_a_text_into_records_changes_nothing(monkeypatch):
    text = "It was late. The dog \ud800 barked.\n\n" * 100
    whole = hmmtag.tag(text)
    monkeypatch.setattr(_records, "MAX_LINE", 200)
    batch = _records.Batch()
    batch.add(text)
    assert len(batch.lines) > 10
    assert hmmtag.tag(text) == whole


def test_tag_many_streams_in_order(tagger):
    results = tagger.tag_many(f"I have {n} dogs." for n in itertools.count())
    for n, sentences in enumerate(itertools.islice(results, 12_000)):
        assert sentences[0][2].text == str(n)
        if n % 1000 == 0:
            assert words(tagger.tag("Meanwhile")) == ["Meanwhile"]


def test_streams_may_be_interleaved_or_abandoned(tagger):
    a, b = (tagger.tag_many(map(f"{name}{{}} {' ' * 1000}".format, range(500))) for name in "ab")
    for n in range(300):
        assert words(next(a)) + words(next(b)) == [f"a{n}", f"b{n}"]
    assert words(tagger.tag("next")) == ["next"]


def test_a_bad_text_that_is_read_ahead_fails_no_other_call(tagger):
    results = tagger.tag_many(["before" + " " * 100_000, "a" * (_records.MAX_LINE + 1)])
    assert words(next(results)) == ["before"]
    assert words(tagger.tag("other")) == ["other"]


def test_the_iterable_may_use_the_tagger(tagger):
    texts = (words(tagger.tag(text))[0] for text in ["One dog", "Two dogs"])
    assert list(map(words, tagger.tag_many(texts))) == [["One"], ["Two"]]


@pytest.mark.parametrize(
    ("bad", "error", "cause"),
    [
        (None, TypeError, "not NoneType"),
        (float("nan"), TypeError, "not float: nan"),
        (b"dog", TypeError, "not bytes"),
        pytest.param("a" * (_records.MAX_LINE + 1), hmmtag.Error, "16 MiB", id="endless word"),
    ],
)
def test_a_bad_text_raises_its_cause_and_the_next_call_works(tagger, bad, error, cause):
    with pytest.raises(error, match=cause):
        tagger.tag(bad)
    results = tagger.tag_many(["before", bad, "after"])
    assert words(next(results)) == ["before"]
    with pytest.raises(error, match=cause):
        next(results)
    assert words(tagger.tag("next")) == ["next"]


def test_arguments_of_the_wrong_shape(tagger):
    for call, argument in [(tagger.pos_tag, "a text"), (tagger.pos_tag, ["a", 1]), (tagger.tag_many, "a text")]:
        with pytest.raises(TypeError):
            call(argument)


def test_own_model_and_lexicon(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("train.slash").write_text("the/D dog/N barks/V\nthe/D bark/N peels/V\n")
    Path("words.tsv").write_text("dog\tV\n")
    command("train", "-o", "my.model", "train.slash")
    with hmmtag.Tagger("my.model") as plain, hmmtag.Tagger(Path("my.model"), lexicon="words.tsv") as listed:
        assert plain.pos_tag(["the", "dog"]) == [("the", "D"), ("dog", "N")]
        monkeypatch.chdir(ROOT)
        with pickle.loads(pickle.dumps(listed)) as copy:
            assert copy.pos_tag(["the", "dog"]) == [("the", "D"), ("dog", "V")]


@pytest.mark.parametrize("option", ["model", "lexicon"])
def test_a_missing_file_is_reported_at_once(option):
    with pytest.raises(hmmtag.Error, match="no-such-file"):
        hmmtag.Tagger(**{option: "no-such-file"})


def test_docstring_examples():
    failed, attempted = doctest.testmod(hmmtag)
    assert attempted and not failed


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_manual_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("reviews.csv").write_text('id,review\n7,"Good, cheap food."\n8,\n9,Never again!\n')
    names, runner = {}, doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for kind, code in re.findall(r"```(python|pycon)\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL):
        if kind == "python":
            exec(code, names)
        else:
            test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs
