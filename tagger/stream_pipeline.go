package tagger

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
)

// jobsPerWorker is how far the workers may run ahead of a slow block. It bounds
// the memory that a pipeline uses.
const jobsPerWorker = 4

// A job is one block of a task, or its end. With no task it is the end of all.
type job struct {
	task  *task
	block corpus.Block
	isEnd bool

	// The place in the output before the block, and after it.
	before <-chan corpus.Place
	after  chan<- corpus.Place

	result []byte
	err    error
	done   bool
}

// A pipeline tags streams in parallel and writes the results in order.
//
// It has no goroutines but its workers. Each takes its turn at reading a block,
// then parses, tags and formats it on its own, and then writes whatever results
// are next in order. So one worker is one core, and no worker waits for another
// to finish tagging, unless that one has a short block.
type pipeline struct {
	ctx     context.Context
	stop    context.CancelCauseFunc
	options Options
	free    chan *job

	reading    sync.Mutex              // guards the next three
	nextStream func() (*Stream, error) // nil once there is nothing more to read
	task       *task
	place      chan corpus.Place // carries the place after the last block

	ordering sync.Mutex // guards the next two, and each job's done
	queue    []*job
	flushing bool
}

func (p *pipeline) work() {
	w := worker{taggers: map[taggerKey]*Tagger{}, known: map[*Model]map[string]bool{}}
	for {
		p.reading.Lock()
		j := p.next()
		// Waking another worker takes longer than a short block does, and a program
		// that sends one line at a time waits for both.
		for ; j != nil && !j.isEnd && j.block.Len() < shortBlock; j = p.next() {
			p.do(&w, j)
		}
		p.reading.Unlock()
		if j == nil {
			return
		}
		p.do(&w, j)
	}
}

// shortBlock is the size below which a worker keeps its turn at reading.
const shortBlock = 512

// do parses, tags, formats and delivers a job.
func (p *pipeline) do(w *worker, j *job) {
	var sentences []corpus.Sentence
	if j.err == nil && !j.isEnd {
		sentences, j.err = w.batch.Parse(j.block)
	}
	at := <-j.before
	if j.isEnd {
		j.result = j.task.encoder.End(j.result, &at)
	}
	after := at
	for i := range sentences {
		j.task.encoder.Skip(&sentences[i], &after)
	}
	j.after <- after

	if len(sentences) > 0 {
		j.result, j.err = w.tag(j.result, j.task, sentences, &at)
	}
	p.deliver(j)
}

// next reads a job and queues it. It returns nil when there are no more. The
// caller holds p.reading.
func (p *pipeline) next() *job {
	var j *job
	select {
	case j = <-p.free:
	case <-p.ctx.Done():
		return nil
	}
	if p.nextStream == nil || p.ctx.Err() != nil {
		return nil
	}
	*j = job{result: j.result[:0]}
	if j.err = p.read(j); j.err != nil {
		p.nextStream = nil
	}
	if p.place == nil {
		p.place = make(chan corpus.Place, 1)
		p.place <- corpus.Place{}
	}
	after := make(chan corpus.Place, 1)
	j.before, j.after, p.place = p.place, after, after

	p.ordering.Lock()
	defer p.ordering.Unlock()
	p.queue = append(p.queue, j)
	return j
}

// read fills j from the open task, or from the next one.
func (p *pipeline) read(j *job) (err error) {
	if j.task = p.task; j.task == nil {
		s, err := p.nextStream()
		if s == nil || err != nil {
			return cmp.Or(err, errFinished)
		}
		if j.task, err = newTask(s, p.options); err != nil {
			return err
		}
		if p.task = j.task; !s.Follows {
			p.place = nil
		}
	}
	if j.block, err = j.task.In.ReadBlock(); errors.Is(err, io.EOF) {
		j.isEnd, p.task = true, nil
		return nil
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
	for len(p.queue) > 0 && p.queue[0].done && p.ctx.Err() == nil {
		head := p.queue[0]
		p.queue = p.queue[1:]
		p.ordering.Unlock()
		if err := head.write(); err != nil {
			p.stop(err)
		}
		p.ordering.Lock()
		p.free <- head
	}
	p.flushing = false
}

func (j *job) write() error {
	err := j.err
	if err == nil && len(j.result) > 0 {
		_, err = j.task.Out.Write(j.result)
	}
	if j.task != nil && j.task.Done != nil && (err != nil || j.isEnd) {
		err = cmp.Or(j.task.Done(err), err)
	}
	return err
}
