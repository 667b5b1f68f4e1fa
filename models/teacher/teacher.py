"""Fine-tune a pretrained encoder on treebanks, and label CoNLL-U with it.

The built-in models count the labels that this program gives to raw text.
models/README.md says how it is run.
"""

import argparse
import random
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

FORM, UPOS, XPOS, FEATS, MISC = 1, 3, 4, 5, 9  # columns of CoNLL-U
BATCH = 512  # subwords in a batch, padding included
SPAN = 120  # a longer sentence is read in spans of this many words
PIECES = 4  # a longer word keeps its first subwords and its last

# To cut Chinese, the teacher labels each character, and says which go on with a word.
CHARACTER = re.compile("[\u3400-\u9fff]|[^\u3400-\u9fff]+")  # or a run of another script
CONTINUES, NO_SPACE = "Continues=Yes", "SpaceAfter=No"

Row = list[str]  # the columns of a line
Label = tuple[str, str, str]  # UPOS, XPOS and FEATS


@dataclass
class Span:
    """Words that the encoder reads together."""

    rows: list[Row]
    subwords: list[int]
    first: list[int]  # where each word's first subword is
    last: list[int]


def read(path: Path) -> list[Row]:
    return [line.split("\t") for line in path.read_text("utf-8").split("\n")]


def words(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row[0].isdigit()]


def split_words(rows: list[Row]) -> list[Row]:
    """Give each Chinese character a row, with the tags of its word."""
    result: list[Row] = []
    for row in rows:
        if not row[0].isdigit():
            result.append(row)
            continue
        for k, part in enumerate(CHARACTER.findall(row[FORM])):
            feats = CONTINUES if k else "_"
            result.append(["0", part, "_", row[UPOS], row[XPOS], feats, "_", "_", "_", NO_SPACE])
        result[-1][MISC] = NO_SPACE if NO_SPACE in row[MISC] else "_"
    return renumber(result)


def join_words(rows: list[Row]) -> list[Row]:
    """Undo split_words. A word has the tags of its first character."""
    result: list[Row] = []
    for row in rows:
        if row[0].isdigit() and row[FEATS] == CONTINUES:
            row[FEATS] = "_"
            if row[0] != "1" and result[-1][0].isdigit() and result[-1][MISC] == NO_SPACE:
                result[-1][FORM] += row[FORM]
                result[-1][MISC] = row[MISC]
                continue
        result.append(row)
    return renumber(result)


def renumber(rows: list[Row]) -> list[Row]:
    number = 0
    for row in rows:
        number = number + 1 if row[0].isdigit() else 0
        if number:
            row[0] = str(number)
    return rows


def label_of(row: Row) -> Label:
    return row[UPOS], row[XPOS], row[FEATS]


def attributes(label: Label) -> dict[str, str]:
    """Take a label apart into its two tags and each of its features."""
    upos, xpos, feats = label
    pairs = (f.partition("=") for f in feats.split("|") if f != "_")
    return {"UPOS": upos, "XPOS": xpos} | {name: value for name, _, value in pairs}


class Teacher(nn.Module):
    """An encoder with a softmax head for each attribute of a label.

    A word gets the label, of those in the treebanks, that maximises
    the sum over attributes a of log P(the label's value of a | sentence).
    """

    def __init__(self, encoder: str, layers: int, labels: list[Label]) -> None:
        super().__init__()
        self.settings = {"encoder": encoder, "layers": layers, "labels": labels}
        self.labels = labels
        self.tokenizer = AutoTokenizer.from_pretrained(encoder, add_prefix_space=True)
        self.encoder = AutoModel.from_pretrained(
            encoder, num_hidden_layers=layers, add_pooling_layer=False
        )
        parts = [attributes(label) for label in labels]
        heads = {
            name: sorted({p.get(name, "") for p in parts})
            for name in sorted({name for p in parts for name in p})
        }
        self.sizes = [len(values) for values in heads.values()]
        self.heads = nn.Linear(2 * self.encoder.config.hidden_size, sum(self.sizes))
        outputs = [(name, v) for name, values in heads.items() for v in values]
        # has[output, label] is 1 where the label has that output's value.
        self.has = torch.tensor([[float(p.get(n, "") == v) for p in parts] for n, v in outputs])

    def spans(self, rows: list[Row]) -> list[Span]:
        rows = words(rows)
        forms = sorted({row[FORM] for row in rows})
        encoded = self.tokenizer(forms, add_special_tokens=False)["input_ids"]
        pieces = dict(zip(forms, encoded, strict=True))
        spans: list[Span] = []
        for row in rows:
            if (int(row[0]) - 1) % SPAN == 0:
                spans.append(Span([], [self.tokenizer.cls_token_id], [], []))
            span, ids = spans[-1], pieces[row[FORM]] or [self.tokenizer.unk_token_id]
            span.rows.append(row)
            span.first.append(len(span.subwords))
            span.subwords += ids[:-1][: PIECES - 1] + ids[-1:]
            span.last.append(len(span.subwords) - 1)
        for span in spans:
            span.subwords.append(self.tokenizer.sep_token_id)
        return spans

    def forward(self, batch: list[Span]) -> Tensor:
        """Return the log probability of each label for each word of the batch."""
        inputs = self.tokenizer.pad({"input_ids": [s.subwords for s in batch]}, return_tensors="pt")
        hidden = self.encoder(**inputs).last_hidden_state
        ends = [torch.cat([h[s.first], h[s.last]], 1) for h, s in zip(hidden, batch, strict=True)]
        logits = self.heads(torch.cat(ends)).split(self.sizes, 1)
        return torch.cat([head.log_softmax(1) for head in logits], 1) @ self.has


class EightBitLinear(nn.Module):
    """A linear layer in eight bits, which is nearly twice as fast on a processor.

    Each subword's input is scaled by itself. With one scale for a batch, a few huge
    values blur all the rest, which costs XLM-RoBERTa up to a point of accuracy.
    """

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.bias, layer.bias = layer.bias, None
        int8 = {nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
        self.product = torch.ao.quantization.quantize_dynamic(nn.Sequential(layer), int8)

    def forward(self, x: Tensor) -> Tensor:
        scale = x.abs().amax(-1, keepdim=True)
        return torch.addcmul(self.bias, self.product(x / scale), scale)


def batches(spans: list[Span]) -> Iterator[list[Span]]:
    """Group spans of like length, so that little of a batch is padding."""
    batch: list[Span] = []
    for span in sorted(spans, key=lambda s: len(s.subwords)):
        if batch and (len(batch) + 1) * len(span.subwords) > BATCH:
            yield batch
            batch = []
        batch.append(span)
    if batch:
        yield batch


def train(args: argparse.Namespace) -> None:
    random.seed(0)
    torch.manual_seed(0)
    rows = [row for path in args.files for row in read(path)]
    rows = words(split_words(rows) if args.cut else rows)
    labels = sorted({label_of(row) for row in rows})
    index = {label: i for i, label in enumerate(labels)}
    teacher = Teacher(args.encoder, args.layers, labels).train()
    teacher.encoder.embeddings.requires_grad_(False)
    teacher.encoder.encoder.layer[: args.freeze].requires_grad_(False)
    spans = teacher.spans(rows)

    plan: list[list[Span]] = []
    for _ in range(args.epochs):
        epoch = list(batches(random.sample(spans, len(spans))))
        plan += random.sample(epoch, len(epoch))
    groups = [
        {"params": teacher.encoder.parameters(), "lr": 1e-4},
        {"params": teacher.heads.parameters(), "lr": 1e-3},
    ]
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(plan) // 20, len(plan))
    for step, batch in enumerate(plan, 1):
        gold = torch.tensor([index[label_of(row)] for span in batch for row in span.rows])
        loss = nn.functional.nll_loss(teacher(batch), gold)
        loss.backward()
        nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if step % 50 == 0:
            print(f"step {step} of {len(plan)}: loss {loss.item():.3f}", file=sys.stderr)
    torch.save({"settings": teacher.settings, "weights": teacher.state_dict()}, args.model)


@torch.inference_mode()
def label(args: argparse.Namespace) -> None:
    saved = torch.load(args.model)
    teacher = Teacher(**saved["settings"]).eval()
    teacher.load_state_dict(saved["weights"])
    torch.backends.quantized.engine = "onednn"
    for name, layer in list(teacher.encoder.named_modules()):
        if isinstance(layer, nn.Linear):
            teacher.encoder.set_submodule(name, EightBitLinear(layer))

    cuts = any(feats == CONTINUES for _, _, feats in teacher.labels)
    args.out.mkdir(parents=True, exist_ok=True)
    for path in args.files:
        target = args.out / path.name
        if target.exists():  # from a run that was stopped
            continue
        rows = split_words(read(path)) if cuts else read(path)
        for batch in batches(teacher.spans(rows)):
            best = teacher(batch).argmax(1).tolist()
            for row, i in zip((row for span in batch for row in span.rows), best, strict=True):
                row[UPOS], row[XPOS], row[FEATS] = teacher.labels[i]
        rows = join_words(rows) if cuts else rows
        partial = target.with_suffix(".partial")
        partial.write_text("\n".join("\t".join(row) for row in rows), "utf-8")
        partial.rename(target)
        print(target, file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    trainer = commands.add_parser("train", help="fine-tune an encoder on CoNLL-U files")
    trainer.add_argument("--encoder", required=True, help="its name on huggingface.co")
    trainer.add_argument("--layers", type=int, default=8, help="keep this many of its layers")
    trainer.add_argument("--freeze", type=int, default=2, help="leave this many as they are")
    trainer.add_argument("--epochs", type=int, default=2)
    trainer.add_argument("--cut", action="store_true", help="learn to cut Chinese words too")
    trainer.set_defaults(run=train)
    labeller = commands.add_parser("label", help="fill in UPOS, XPOS and FEATS")
    labeller.add_argument("--out", type=Path, required=True, help="the folder to write to")
    labeller.set_defaults(run=label)
    for command in trainer, labeller:
        command.add_argument("--model", type=Path, required=True, help="the teacher's file")
        command.add_argument("files", type=Path, nargs="+")
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
