package main

import "github.com/hmmtag/hmmtag/models"

func main() { models.English().Tag("Dogs bark.") }
