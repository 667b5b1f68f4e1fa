package tagcmd

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/corpus"
)

// jobsPerWorker is how far the workers may run ahead of a slow block. It bounds
// the memory that a pipeline uses.
const jobsPerWorker = 4

// A tagFunc tags one sentence after another.
type tagFunc func(*corpus.Sentence) error

// A task is one input on its way to an output.
type task struct {
	input.File
	options corpus.ReadOptions
	output  *sink
	last    bool // no later task writes to the same output
	doubt   bool // it is assumed to be raw text, and its first block is yet to be seen
}

// A job is one block of a task, or the end of the task.
type job struct {
	task   *task
	reader *input.Reader
	block  corpus.Block

	isEnd, isFinal bool // it ends its task; and that task is the last of all

	// The number of sentences in the output before the block, and after it.
	before <-chan int
	after  chan<- int

	result []byte
	err    error
	done   bool
}

// A pipeline tags inputs in parallel and writes the results in order.
//
// It has no goroutines but its workers. Each takes its turn at reading a block,
// then parses, tags and formats it on its own, and then writes whatever results
// are next in order. So one worker is one core, and no worker waits for another
// to finish tagging.
type pipeline struct {
	newTagger func() tagFunc
	bar       *console.Progress
	free      chan *job
	ended     chan struct{}
	err       error // set before ended is closed

	reading sync.Mutex // guards the next three
	tasks   []task
	reader  *input.Reader
	count   chan int // carries the number of sentences so far

	ordering sync.Mutex // guards the next two, and each job's done
	queue    []*job
	flushing bool
}

// runPipeline does the tasks. Each worker that finds work calls newTagger once.
func runPipeline(ctx context.Context, tasks []task, workers int, bar *console.Progress, newTagger func() tagFunc) error {
	p := &pipeline{newTagger: newTagger, bar: bar, tasks: tasks, ended: make(chan struct{})}
	p.free = make(chan *job, workers*jobsPerWorker)
	for range cap(p.free) {
		p.free <- new(job)
	}
	for range workers {
		go p.work()
	}
	// A worker may be waiting on a pipe, so none is waited for.
	select {
	case <-p.ended:
		return p.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *pipeline) work() {
	var batch corpus.Batch
	tag := sync.OnceValue(p.newTagger)
	for j := p.next(); j != nil; j = p.next() {
		var sentences []corpus.Sentence
		if j.err == nil && !j.isEnd {
			sentences, j.err = batch.Parse(j.block)
		}
		number := <-j.before
		j.after <- number + countWorded(sentences)

		if len(sentences) > 0 {
			j.err = j.fill(sentences, number, tag())
		}
		p.deliver(j)
	}
}

// fill tags and formats sentences, which follow the given number of others.
func (j *job) fill(sentences []corpus.Sentence, number int, tag tagFunc) error {
	for i := range sentences {
		s := &sentences[i]
		if err := tag(s); err != nil {
			return err
		}
		number += min(len(s.Tokens), 1)
		j.result = j.task.output.encoder.Append(j.result, s, number)
	}
	return nil
}

func countWorded(sentences []corpus.Sentence) int {
	n := 0
	for i := range sentences {
		n += min(len(sentences[i].Tokens), 1)
	}
	return n
}

// next reads a job and queues it. It returns nil when there are no more.
func (p *pipeline) next() *job {
	var j *job
	select {
	case j = <-p.free:
	case <-p.ended:
		return nil
	}
	p.reading.Lock()
	defer p.reading.Unlock()
	if len(p.tasks) == 0 {
		return nil
	}
	if p.count == nil {
		p.count = make(chan int, 1)
		p.count <- 0
	}
	after := make(chan int, 1)
	*j = job{task: &p.tasks[0], before: p.count, after: after, result: j.result[:0]}
	p.count = after

	if j.err = p.read(j); errors.Is(j.err, io.EOF) {
		j.isEnd, j.err, p.tasks = true, nil, p.tasks[1:]
		if j.isFinal = len(p.tasks) == 0; j.task.last {
			p.count = nil
		}
	} else if j.err != nil {
		p.tasks = nil
	}
	p.ordering.Lock()
	defer p.ordering.Unlock()
	p.queue = append(p.queue, j)
	return j
}

// read fills j from the task's input, which it opens and closes as needed.
func (p *pipeline) read(j *job) (err error) {
	if p.reader == nil {
		if p.reader, err = j.task.Open(j.task.options, p.bar); err != nil {
			return err
		}
	}
	j.reader = p.reader
	if err = j.task.output.prepare(p.reader.Detected); err == nil {
		j.block, err = p.reader.ReadBlock()
	}
	if err == nil && j.task.doubt {
		j.task.doubt = false
		if f := j.block.Resembles(); f != corpus.Text {
			console.Notef("%s is read as raw text, but looks like %v; if it is, use --from %[2]v", j.task.Name, f)
		}
	}
	if err != nil {
		p.reader.Close()
		p.reader = nil
	}
	return err
}

// deliver marks j as done. Unless another worker is at it, it then writes the
// jobs that are done at the head of the queue.
func (p *pipeline) deliver(j *job) {
	p.ordering.Lock()
	defer p.ordering.Unlock()
	if j.done = true; p.flushing {
		return
	}
	p.flushing = true
	for len(p.queue) > 0 && p.queue[0].done {
		head := p.queue[0]
		p.queue = p.queue[1:]
		p.ordering.Unlock()
		err := head.write()
		p.ordering.Lock()
		if err != nil || head.isFinal {
			p.err = err
			close(p.ended)
			return // with flushing still set, so that nothing more is written
		}
		p.free <- head
	}
	p.flushing = false
}

func (j *job) write() error {
	switch {
	case j.err != nil && j.reader != nil:
		return j.reader.Advise(j.err)
	case j.err != nil:
		return j.err
	case j.isEnd && j.task.last:
		return j.task.output.Commit()
	}
	_, err := j.task.output.Write(j.result)
	return err
}
