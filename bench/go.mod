module github.com/hmmtag/hmmtag/bench

go 1.26.0

replace github.com/hmmtag/hmmtag => ../

require (
	github.com/hmmtag/hmmtag v0.0.0
	github.com/jdkato/prose/v2 v2.0.0
	github.com/jdkato/prose/v3 v3.3.1
	golang.org/x/sync v0.25.0
)

require (
	github.com/deckarep/golang-set v1.7.1 // indirect
	github.com/mingrammer/commonregex v1.0.1 // indirect
	github.com/yuin/goldmark/v2 v2.1.17 // indirect
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	gonum.org/v1/gonum v0.7.0 // indirect
	gopkg.in/neurosnap/sentences.v1 v1.0.6 // indirect
)
