package main

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hmmtag/hmmtag/corpus"
)

// readJieba reads jieba's word list, whose lines are a word, its count and its tag.
func readJieba(from folders) ([]corpus.Entry, error) {
	f, err := os.Open(filepath.Join(from.lexicons, "jieba-dict.txt.gz"))
	if err != nil {
		return nil, fmt.Errorf("%w; set HMMTAG_LEXICONS to its folder", err)
	}
	defer f.Close()
	text, err := gzip.NewReader(f)
	if err != nil {
		return nil, err
	}
	var entries []corpus.Entry
	lines := bufio.NewScanner(text)
	for lines.Scan() {
		var word, tag string
		var count int
		if _, err := fmt.Sscan(lines.Text(), &word, &count, &tag); err != nil {
			return nil, fmt.Errorf("%s: %q: %w", f.Name(), lines.Text(), err)
		}
		if count < minTaggedCount {
			tag = ""
		}
		if count >= minJiebaCount {
			entries = append(entries, corpus.Entry{Word: word, Tags: corpus.Tags{XPOS: tag}, Count: count})
		}
	}
	return entries, lines.Err()
}

// The rarest words, which are most of the list, are left out. The next rarest
// serve only to cut text, since their tags are not worth their size.
const minJiebaCount, minTaggedCount = 4, 8
