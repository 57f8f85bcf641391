package calendar

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// The words are those of the bot's languages, folded, and in the cases that follow "every" and "on".
var (
	weekdayWords = [7]string{
		"sunday sun sonntag domingo dimanche nedjelja nedjelju nedjelje vasarnap domenica nedelja nedeljo niedziela niedziele",
		"monday mon montag lunes lundi ponedjeljak hetfo hetfon lunedi ponedeljek poniedziałek",
		"tuesday tue tues dienstag martes mardi utorak kedd kedden martedi torek wtorek",
		"wednesday wed mittwoch miercoles mercredi srijeda srijedu srijede szerda szerdan mercoledi sreda sredo sroda srode",
		"thursday thu thur thurs donnerstag jueves jeudi cetvrtak csutortok csutortokon giovedi cetrtek czwartek",
		"friday fri freitag viernes vendredi petak pentek penteken venerdi petek piatek",
		"saturday sat samstag sabado samedi subota subotu subote szombat szombaton sabato sobota soboto sobote",
	}
	todayWords    = strings.Fields("today tonight heute hoy aujourd'hui danas ma oggi danes dzis dzisiaj")
	tomorrowWords = strings.Fields("tomorrow morgen manana demain sutra holnap domani jutri jutro")
	everyWords    = strings.Fields("every each weekly jeden cada todos chaque tous svaki svaku svake minden ogni vsak vsako co kazdy kazda")
	dayWords      = strings.Fields("day tag dia dias jour jours dan nap giorno dzien")
	dailyWords    = strings.Fields("daily taglich naponta codziennie")
	fillerWords   = strings.Fields("at on this and & am um und el los a las y le les u i es alle e v ob in w we o")
)

// days is what a text says of its day in words.
type days struct {
	weekdays Weekdays
	// ahead is 0 for today and 1 for tomorrow, if relative is set.
	ahead                     int
	relative, every, notToday bool
}

// cutDays takes the words about days from both ends of a folded text. A zone's words are in between, or end it.
func cutDays(text string) (d days, rest string) {
	words := strings.Fields(text)
	for len(words) > 0 && d.take(words[0]) {
		words = words[1:]
	}
	for len(words) > 0 && words[len(words)-1] != "am" && d.take(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return d, strings.Join(words, " ")
}

// take reports whether it knows a word.
func (d *days) take(word string) bool {
	day, plural := weekdayOf(word), weekdayOf(strings.TrimSuffix(word, "s"))
	switch {
	case day != 0:
		d.weekdays |= day
	case plural != 0:
		d.weekdays, d.every = d.weekdays|plural, true
	case slices.Contains(everyWords, word):
		d.every = true
	case slices.Contains(dailyWords, word), d.every && slices.Contains(dayWords, word):
		d.weekdays, d.every = EveryDay, true
	case slices.Contains(todayWords, word):
		d.relative = true
	case slices.Contains(tomorrowWords, word):
		d.relative, d.ahead = true, 1
	case word == "next":
		d.notToday = true
	default:
		return slices.Contains(fillerWords, word)
	}
	return true
}

func weekdayOf(word string) Weekdays {
	for day, words := range weekdayWords {
		if slices.Contains(strings.Fields(words), word) {
			return 1 << day
		}
	}
	return 0
}

// date is one as it was typed. Without a year it is the next such date.
type date struct {
	year, month, day int
	// iso says that a T joined it to the time.
	iso bool
}

const (
	monthNames = "jan feb mar apr may jun jul aug sep oct nov dec"
	monthName  = `(?P<m>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|` +
		`nov(?:ember)?|dec(?:ember)?)`
	dayNumber = `(?P<d>\d\d?)(?:st|nd|rd|th|\.)?`
)

// dateForms are in the order in which their readings are offered. A date with slashes can fit two.
var dateForms = []*regexp.Regexp{
	dateForm(`(?P<y>\d{4})[-/.] ?(?P<m>\d\d?)[-/.] ?(?P<d>\d\d?)\.?(?: ?(?P<t>t)(?P<rest>\d.*))?`),
	dateForm(`(?P<d>\d\d?)\. ?(?P<m>\d\d?)\.(?: ?(?P<y>\d{4})\.?)?`),
	dateForm(`(?P<d>\d\d?)/(?P<m>\d\d?)(?:/(?P<y>\d{4}))?`),
	dateForm(`(?P<m>\d\d?)/(?P<d>\d\d?)(?:/(?P<y>\d{4}))?`),
	dateForm(dayNumber + ` ` + monthName + `(?: (?P<y>\d{4}))?`),
	dateForm(monthName + ` ` + dayNumber + `(?: (?P<y>\d{4}))?`),
}

func dateForm(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`(?:^| )` + pattern + `(?: |$)`)
}

// cutDate takes a date of one form out of a folded text.
func cutDate(form *regexp.Regexp, text string) (d date, rest string, found bool) {
	parts := form.FindStringSubmatch(text)
	if parts == nil {
		return d, text, false
	}
	group := func(name string) string {
		if i := form.SubexpIndex(name); i >= 0 {
			return parts[i]
		}
		return ""
	}
	d = date{year: number(group("y")), month: number(group("m")), day: number(group("d")), iso: group("t") != ""}
	if name := group("m"); len(name) >= 3 {
		d.month = 1 + slices.Index(strings.Fields(monthNames), name[:3])
	}
	return d, strings.Replace(text, parts[0], " "+group("rest")+" ", 1), true
}

// resolve returns the date as midnight UTC, if there is such a day.
func (d date) resolve(today time.Time) (time.Time, bool) {
	in := func(year int) time.Time { return time.Date(year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC) }
	day := in(d.year)
	if d.year == 0 {
		if day = in(today.Year()); day.Before(today) {
			day = in(today.Year() + 1)
		}
	}
	return day, int(day.Month()) == d.month && day.Day() == d.day
}
