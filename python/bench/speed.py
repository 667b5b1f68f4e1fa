"""Times the installed package against NLTK's pos_tag, in turn: python python/bench/speed.py FILE.conllu

NLTK needs its averaged_perceptron_tagger_eng. Its time leaves out loading and cutting words; hmmtag's includes cutting.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import nltk

import hmmtag

ROUNDS = 3
FIRST_CALL = (
    "import time; t = time.perf_counter(); import hmmtag; hmmtag.tag('Hi there.'); print(time.perf_counter() - t)"
)


def read_sentences(path: str) -> tuple[list[str], list[list[str]]]:
    """Return the text and the words of each sentence."""
    texts: list[str] = []
    sentences: list[list[str]] = []
    for line in Path(path).read_text(encoding="utf-8").splitlines():
        if line.startswith("# text = "):
            texts.append(line.removeprefix("# text = "))
            sentences.append([])
        elif (columns := line.split("\t"))[0].isdigit():
            sentences[-1].append(columns[1])
    return texts, sentences


def speed(count_words: Callable[[], int]) -> float:
    start = time.perf_counter()
    return count_words() / (time.perf_counter() - start)


def main() -> None:
    texts, sentences = read_sentences(sys.argv[1])
    million = texts * -(-1_000_000 // sum(map(len, sentences)))
    nltk.pos_tag(["Loading"])
    rounds: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        with hmmtag.Tagger() as tagger:  # a new one, which has cached no word
            jobs: dict[str, Callable[[], int]] = {
                "nltk.pos_tag": lambda: sum(len(nltk.pos_tag(words)) for words in sentences),
                "pos_tag": lambda: sum(len(tagger.pos_tag(words)) for words in sentences),
                "tag": lambda: sum(len(s) for text in texts for s in tagger.tag(text)),
                "tag_many": lambda: sum(len(s) for result in tagger.tag_many(million) for s in result),
                "list(tag_many)": lambda: sum(len(s) for result in list(tagger.tag_many(million)) for s in result),
            }
            for name, job in jobs.items():
                rounds.setdefault(name, []).append(speed(job))
    for name, speeds in rounds.items():
        median = statistics.median(speeds)
        print(f"{name:15} {median:10,.0f} words/s {median / statistics.median(rounds['nltk.pos_tag']):5.1f} x NLTK")
    starts = [float(subprocess.check_output([sys.executable, "-I", "-c", FIRST_CALL])) for _ in range(11)]
    print(f"import and first call: {1000 * statistics.median(starts):.0f} ms")


if __name__ == "__main__":
    main()
