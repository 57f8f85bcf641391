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
}

// MatchStyle is the style that measured best in the arena.
func MatchStyle() Style {
	return Style{
		Exploration: 0.05, MeanWeight: 0.35, VisitBonus: 0.07, FirstWidth: 8, Patience: 0.5,
		LongTurns: true, KeepWork: true, EndDoubt: 1000, TwinDoubt: 600,
	}
}
