// Package peer gives each rival tagger the same input and output as hmmtag.
package peer

import (
	"bufio"
	"io"
	"log"
	"os"
)

// An Output writes word/TAG, a sentence a line, through a buffer.
type Output struct {
	w    *bufio.Writer
	open bool
}

// Word adds a word to the open sentence.
func (o *Output) Word(text, tag string) {
	if o.open {
		o.w.WriteByte(' ')
	}
	o.open = true
	o.w.WriteString(text)
	o.w.WriteByte('/')
	o.w.WriteString(tag)
}

// EndSentence closes the open sentence, if it has any words.
func (o *Output) EndSentence() {
	if o.open {
		o.w.WriteByte('\n')
	}
	o.open = false
}

// Run calls tag on the text of each file, or of standard input if there is
// none. It ends the program on an error.
func Run(files []string, tag func(text string, out *Output) error) {
	out := &Output{w: bufio.NewWriterSize(os.Stdout, 64<<10)}
	process := func(text []byte, err error) {
		Check(err)
		Check(tag(string(text), out))
	}
	if len(files) == 0 {
		process(io.ReadAll(os.Stdin))
	}
	for _, name := range files {
		process(os.ReadFile(name))
	}
	Check(out.w.Flush())
}

// Check ends the program if err is not nil.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
