package text

import (
	"cmp"

	"kickabout/text/isolate"
)

// Device names a sign-in in a person's list of them.
func (l Language) Device(label string, activity bool) string {
	if activity {
		return "Discord"
	}
	return cmp.Or(isolate.Text(label), l.T("sign-in.browser"))
}
