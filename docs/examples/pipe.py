"""Tag text through one long-lived hmmtag process, as a program in any language can."""

import json
import subprocess

command = ["hmmtag", "tag", "--from", "jsonl", "--to", "jsonl"]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as hmmtag:
    assert hmmtag.stdin and hmmtag.stdout
    for text in ["The dog barks.", "Birds sing."]:
        print(json.dumps({"text": text}), file=hmmtag.stdin, flush=True)
        for sentence in json.loads(hmmtag.stdout.readline())["sentences"]:
            print([(token["text"], token["upos"]) for token in sentence["tokens"]])
