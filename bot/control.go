package bot

import (
	"strconv"
	"strings"

	"kickabout/game"
	"kickabout/game/tournament"
)

// verb says what a control does. Verbs are on posted messages, so they never change their meaning.
type verb string

const (
	verbPlay       verb = "play" // a game's own control on a board
	verbOrders     verb = "orders"
	verbOrder      verb = "order" // a game's own control on a private message
	verbUndo       verb = "undo"
	verbHint       verb = "hint"
	verbResign     verb = "resign"
	verbJoin       verb = "join"
	verbLeave      verb = "leave"
	verbCode       verb = "code"
	verbAddAI      verb = "ai"
	verbStart      verb = "start"
	verbRematch    verb = "rematch"
	verbReview     verb = "review"
	verbReplay     verb = "replay"
	verbExport     verb = "export"
	verbEnter      verb = "enter" // joins from the lobby
	verbWatch      verb = "watch"
	verbUnwatch    verb = "unwatch"
	verbLobby      verb = "lobby"
	verbHelp       verb = "help"
	verbPuzzle     verb = "puzzle"
	verbDrill      verb = "drill" // one's own mistakes, as puzzles
	verbSettings   verb = "settings"
	verbForget     verb = "forget"
	verbAdmin      verb = "admin"
	verbTournament verb = "cup"
	verbDismiss    verb = "dismiss"
	verbTouch      verb = "touch"
	verbRefresh    verb = "refresh"
	verbDraw       verb = "draw"
	verbSeek       verb = "seek"
	verbOwn        verb = "own"
	verbStandings  verb = "standings"
	verbOrganise   verb = "organise"
	verbPlayOn     verb = "play-on"
	verbRound      verb = "round"
	verbTry        verb = "try" // plays the AI
	verbLevel      verb = "level"
	verbProgram    verb = "program"
	verbReport     verb = "report"

	verbMore  verb = "more" // a board's rare buttons
	verbRules verb = "how-to-play"
)

// The verbs of the front door.
const (
	verbDoor      verb = "door" // opens something private from a public message
	verbChallenge verb = "challenge"
	verbReady     verb = "ready"
	verbTempo     verb = "tempo"
	verbShare     verb = "share"
)

// confirmed is the argument of the button that answers a question with yes.
const confirmed = "yes"

// control is all that a button knows: "verb:subject:version:argument".
type control struct {
	verb    verb
	subject game.ID
	version int
	arg     string
}

func (c control) String() string {
	return string(c.verb) + ":" + string(c.subject) + ":" + strconv.Itoa(c.version) + ":" + c.arg
}

func parseControl(id string) (c control, ok bool) {
	parts := strings.SplitN(id, ":", 4)
	if len(parts) != 4 {
		return c, false
	}
	version, err := strconv.Atoi(parts[2])
	return control{verb(parts[0]), game.ID(parts[1]), version, parts[3]}, err == nil && version >= 0
}

// on returns the custom ID of a control on a match as it stands.
func (v verb) on(m *game.Match, arg string) string { return control{v, m.ID, m.Version, arg}.String() }

// in returns the custom ID of a control on a tournament.
func (v verb) in(t *tournament.Tournament, arg string) string {
	return control{v, t.ID, t.Revision, arg}.String()
}

// with returns the custom ID of a control that belongs to no match.
func (v verb) with(arg string) string { return control{verb: v, arg: arg}.String() }

func buttons() map[verb]handler {
	return map[verb]handler{
		verbDoor: door, verbChallenge: challengeByButton, verbReady: readiness, verbTempo: setTempo, verbShare: share,
		verbMore: showMore, verbRules: showRules,
		verbPlay: press, verbOrders: openOrders, verbOrder: order, verbUndo: undo, verbResign: resign, verbRefresh: refresh,
		verbJoin: acceptChallenge, verbLeave: leave, verbCode: showCode, verbAddAI: addAI, verbStart: startEarly, verbRematch: rematch,
		verbEnter: joinFromLobby, verbWatch: watch, verbUnwatch: unwatch, verbLobby: showLobby, verbTournament: cupButton,
		verbHint: hint, verbReview: review, verbPuzzle: puzzle, verbReplay: replay, verbExport: export,
		verbLearn: learn, verbDrill: drill,
		verbHelp: help, verbSettings: settings, verbForget: forget, verbDismiss: dismiss,
		verbDraw: draw, verbSeek: seek, verbOwn: ownMatches,
		verbStandings: standings, verbOrganise: organise, verbProgram: programs, verbPlayOn: playOn, verbLevel: nextLevel,
		verbRound: lastRound, verbTry: tryGame, verbReport: reportMatch,
	}
}
