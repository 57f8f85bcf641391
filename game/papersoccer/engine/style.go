package engine

// Style is how a search spreads its effort.
type Style struct {
	Exploration float32 // pull toward turns with few visits
	MeanWeight  float32 // share of the mean beside the minimax score
	VisitBonus  float32 // trust in visits at the final choice
	FirstWidth  int     // the generator's width at a new position
	Patience    float32 // visits for each unit of width before a position is widened
	LongTurns   bool    // the generator lets some turns of every length through
	KeepWork    bool    // a widened position keeps what was searched below it
	EndDoubt    Score   // taken off a turn for each better one that ends on the same point
	TwinDoubt   Score   // and for each of those that leaves the opponent the same reach
	Merge       bool    // move orders that lead to one position share its node

	// Probing has a position with n visits try its first √(Probing × n) turns once, however bad they look.
	Probing float32
	// Margins leave a turn out of a position's first and second listing, if it has always been so far behind the best in log-odds.
	Margins [2]float32
	// Shortfall widens a margin by so much for each unit that the best turn falls short of what was expected.
	Shortfall float32
	// Learning is how fast a search corrects for the network's errors: by side, by end point, by reach and by turn.
	Learning [4]float32
}

// MatchStyle is the style that measured best in the arena.
func MatchStyle() Style {
	return Style{
		Exploration: 0.085, MeanWeight: 0.38, VisitBonus: 0.08, FirstWidth: 8, Patience: 0.5,
		LongTurns: true, KeepWork: true, EndDoubt: 950, TwinDoubt: 1000, Merge: true,
		Margins: [2]float32{0.42, 1.5}, Shortfall: 1, Probing: 1.3, Learning: [4]float32{0.01, 0.015, 0.16, 0.08},
	}
}
