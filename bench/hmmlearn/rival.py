"""Runs one job with hmmlearn, on the files that hmmtag reads.

usage: rival.py forward|viterbi|fit MODEL.json SEQUENCES ITERATIONS RUNS

Prints JSON: the result, and the CPU seconds that the fastest run took, without
start-up and reading.
"""
import json
import sys
import time

import numpy as np
from hmmlearn.hmm import CategoricalHMM

job, model_path, sequence_path, iterations, runs = sys.argv[1:]
with open(model_path) as f:
    spec = json.load(f)
number = {name: k for k, name in enumerate(spec["symbols"])}
with open(sequence_path) as f:
    sequences = [[number[name] for name in line.split()] for line in f]
symbols = np.concatenate(sequences).reshape(-1, 1)
lengths = [len(s) for s in sequences]

seconds = np.inf
for _ in range(int(runs)):
    model = CategoricalHMM(
        len(spec["states"]), n_features=len(number), implementation="scaling",
        init_params="", n_iter=int(iterations), tol=-np.inf)
    model.startprob_ = np.array(spec["initial"])
    model.transmat_ = np.array(spec["transition"])
    model.emissionprob_ = np.array(spec["emission"])
    start = time.process_time()
    if job == "forward":
        values = [[model.score(symbols, lengths)]]
    elif job == "viterbi":
        log_p, path = model.decode(symbols, lengths)
        values = [[log_p], path]
    else:
        model.fit(symbols, lengths)
        values = [model.startprob_, model.transmat_.ravel(), model.emissionprob_.ravel()]
    seconds = min(seconds, time.process_time() - start)

print(json.dumps({"seconds": seconds, "values": np.concatenate(values).tolist()}))
