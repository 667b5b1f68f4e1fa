package tagname

import (
	"strings"
	"testing"
)

func TestProves(t *testing.T) {
	for values, want := range map[string]bool{"DT NN zz": true, "ART": true, "IN TO X .": false, "ALSO NOW NN": false, "": false} {
		if got := (Set{"ART": true}).Proves(strings.Fields(values)); got != want {
			t.Errorf("%q: got %v", values, got)
		}
	}
}
