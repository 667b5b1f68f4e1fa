//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

func (b *bench) training() error {
	train, err := b.copyTreebank("train.conllu", "en_ewt/en_ewt-ud-train.conllu")
	if err != nil {
		return err
	}
	if err := b.write("tenfold.conllu", repeat(train, 10)); err != nil {
		return err
	}
	timings, err := b.inTurn(b.pairs,
		job{label: "`train` on EWT train", command: "hmmtag train -o ewt.model train.conllu", allCores: true},
		job{label: "`train` on ten copies of it", command: "hmmtag train -o tenfold.model tenfold.conllu", allCores: true},
		job{label: "`eval` on EWT train", command: "hmmtag eval train.conllu", allCores: true},
		job{label: "`eval --raw` on EWT train", command: "hmmtag eval --raw train.conllu", allCores: true},
		job{label: "`eval --folds 10` on EWT train", command: "hmmtag eval --folds 10 train.conllu", allCores: true},
		job{label: "`train --base en` on the raw text", command: "hmmtag train -o adapted.model --base en text.txt", allCores: true},
		job{label: "`train --states 256` on it", command: "hmmtag train -o classes.model --states 256 text.txt", allCores: true},
		job{label: "`score` on it", command: "hmmtag score text.txt", allCores: true},
	)
	header("Command, all cores", "CPU seconds", "Wall seconds")
	for _, t := range timings {
		fmt.Printf("| %s | %.2f | %.2f |\n", t.label, t.cpu.median(), t.wall.median())
	}
	return err
}

// accuracy leaves out prose v2, which loses text and so cannot be aligned.
func (b *bench) accuracy() error {
	header("Test file and tagger", "Words F1", "Sentences F1", "XPOS F1")
	for _, treebank := range []struct{ name, file string }{
		{"EWT", "en_ewt/en_ewt-ud-test.conllu"},
		{"GUM, open genres", "en_gum_open/en_gum_open-test.conllu"},
	} {
		if _, err := b.copyTreebank("gold.conllu", treebank.file); err != nil {
			return err
		}
		gold, err := corpus.ReadFile(filepath.Join(b.dir, "gold.conllu"))
		if err != nil {
			return err
		}
		if err := b.write("raw.txt", strings.NewReader(eval.RawText(gold))); err != nil {
			return err
		}
		for _, j := range []job{
			{label: "hmmtag", command: "hmmtag tag --to conllu raw.txt"},
			{label: "hmmtag `--tokenizer prose`", command: "hmmtag tag --to conllu --tokenizer prose raw.txt"},
			{label: "prose v3.3.1", command: "prose3 -paragraphs raw.txt"},
		} {
			r, err := b.score(j)
			if err != nil {
				return err
			}
			fmt.Printf("| %s: %s | %.2f | %.2f | %.2f |\n", treebank.name, j.label,
				100*r.Segmentation.WordsF1, 100*r.Segmentation.SentencesF1, 100*r.XPOS.F1)
		}
	}
	return nil
}

func (b *bench) score(tagger job) (*eval.Report, error) {
	var tagged, scores bytes.Buffer
	tagger.stdout = &tagged
	if _, err := b.run(tagger); err != nil {
		return nil, err
	}
	if err := b.write("predicted", &tagged); err != nil {
		return nil, err
	}
	if _, err := b.run(job{command: "hmmtag eval --raw --json --predicted predicted gold.conllu", stdout: &scores}); err != nil {
		return nil, err
	}
	report := new(eval.Report)
	return report, json.Unmarshal(scores.Bytes(), report)
}
