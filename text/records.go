package text

import (
	"cmp"
	"strconv"
	"strings"

	"kickabout/game/record"
	"kickabout/text/isolate"
)

// Remarks says how a record's open points were settled, a line for each.
func (l Language) Remarks(remarks []record.Remark) string {
	lines := make([]string, len(remarks))
	for i, remark := range remarks {
		lines[i] = l.T("record." + string(remark))
	}
	return strings.Join(lines, "\n")
}

// Contents lists the first games of a file by their numbers. The names are the file's own text, so escape them where need be.
func Contents(several *record.SeveralGames, most int) (lines []string) {
	for i, heading := range several.Headings[:min(len(several.Headings), most)] {
		var names []string
		for _, name := range heading.Players {
			names = append(names, isolate.Text(cmp.Or(name, "?")))
		}
		words := strconv.Itoa(i+1) + ". " + strings.Join(names, " – ") + " " + heading.Result
		lines = append(lines, strings.Join(strings.Fields(words), " "))
	}
	return lines
}
