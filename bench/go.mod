module github.com/hmmtag/hmmtag/bench

go 1.26.0

replace github.com/hmmtag/hmmtag => ../
