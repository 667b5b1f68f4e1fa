package rawjson

import (
	"cmp"
	"encoding/json"
	"slices"
	"testing"
)

func TestMembersMatchTheDecoder(t *testing.T) {
	const object = `{ "a" : [1, {"b":"]}"}] ,"c\u00e9":"x\"y", "d":null }`
	var want map[string]json.RawMessage
	if err := cmp.Or(CheckObject(object), json.Unmarshal([]byte(object), &want)); err != nil {
		t.Fatal(err)
	}
	members := slices.Collect(Members(object))
	for _, m := range members {
		var rest map[string]json.RawMessage
		err := json.Unmarshal([]byte(Without(object, m)+"}"), &rest)
		if m.Value != string(want[m.Name]) || err != nil || len(rest) != len(want)-1 || rest[m.Name] != nil {
			t.Errorf("%q is %s, and without it the rest is %s (%v)", m.Name, m.Value, rest, err)
		}
	}
	if elements := slices.Collect(Elements(members[0].Value)); len(members) != 3 || !slices.Equal(elements, []string{"1", `{"b":"]}"}`}) {
		t.Errorf("%d members, the first with the elements %q", len(members), elements)
	}
}
