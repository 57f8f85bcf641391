// Package access decides who may see and do what, and takes the secrets out of what they see. It reads and writes nothing.
package access

import (
	"cmp"
	"crypto/rand"

	"kickabout/game"
	"kickabout/kit/throttle"
)

// Asker is who asks, as far as the front end has made sure of it. The zero value is a stranger.
type Asker struct {
	game.Actor
	// Name and Username are what they go by where they ask from.
	Name, Username string
	// Locale is the language of their chat or their browser.
	Locale string
	Place  game.Place
	// Alone says that nobody else can see that place.
	Alone bool
	// Admin says that they manage the place's community.
	Admin bool
	// Roles are those that they hold there.
	Roles []string
	// NamedAdmins are those among the members that the request names who manage that community.
	NamedAdmins []game.UserID
	// Visitor stands for them in rate limits if they are no user.
	Visitor throttle.Caller
	// OnPage says that they ask from the touch board, which leaves their boards in the chat where they are.
	OnPage bool
	// Guest says that they have no account.
	Guest bool
	// Owner is who has registered them, if they are a program.
	Owner game.UserID
	// Pass is the one that they came in with, if any.
	Pass Pass
	// Request is the same only if a request is delivered twice, and Button also for a second press of one button. Both may be "".
	Request, Button string
}

// Pass is what is known of the secret that has let a page in.
type Pass struct {
	Hash string
	// Match is the one match that it opens, or "" for a user who has signed in.
	Match game.ID
	// From is the match whose link led to it, if any, and First the match at the start of that chain.
	From, First game.ID
	// SignIn is the hash of the sign-in that it is, or came from, if any.
	SignIn string
}

// Person is a user other than the asker.
type Person struct {
	User           game.UserID
	Name, Username string
}

// At returns the person as if they asked from a place.
func (p Person) At(place game.Place) Asker {
	return Asker{Actor: game.Actor{User: p.User}, Name: p.Name, Username: p.Username, Place: place}
}

// HashSecret returns what is stored in the place of a token or a pass.
func HashSecret(secret string) string { return game.Seed(secret).Commitment() }

// NewGuest returns someone on a page who has no account. Only passes lead back to them.
func NewGuest(name string, visitor throttle.Caller) Asker {
	return Asker{Actor: game.Actor{TokenHash: HashSecret(rand.Text())}, Name: name, Visitor: visitor, Guest: true, OnPage: true}
}

// Account returns the user for all that lies beyond one match. A link to a seat has none.
func (who Asker) Account() game.UserID {
	if who.Pass.Match != "" {
		return ""
	}
	return who.User
}

// Caller returns whom limits count. All of one owner's programs are one, wherever they call from.
func (who Asker) Caller() throttle.Caller {
	switch {
	case who.Owner != "":
		return throttle.Caller{Person: "programs of " + string(who.Owner)}
	case who.User != "":
		return throttle.Caller{Person: string(who.User)}
	}
	return who.Visitor
}

// Holder returns whose passes theirs are.
func (who Asker) Holder() string { return cmp.Or(string(who.User), who.TokenHash) }

// Display is a user's name in the chat. They cannot mend a bad one here, so their username stands in.
func (who Asker) Display() string {
	name, _ := game.CleanName(who.Name)
	return cmp.Or(name, who.Username)
}

// SignedIn reports a browser or an Activity that stands for a whole person.
func (who Asker) SignedIn() bool { return who.Pass.SignIn != "" && who.Pass.Match == "" }
