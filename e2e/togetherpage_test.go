package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"kickabout/bot/sandbox"
)

// inChat opens the sandbox's page as a user in a channel.
func (s *scene) inChat(u user, in channel) page {
	p := openBrowser(s.t)
	p.do(chromedp.Navigate(s.discord.URL + "/?user=" + u.ID + "&channel=" + in.ID))
	p.await("#channels", "games")
	return p
}

func (p page) tapInFrame(within, label string) {
	p.t.Helper()
	button := fmt.Sprintf(`[...frames[0]?.document.querySelectorAll('%s button') ?? []]
		.find(b => b.textContent.includes(%q) && !b.closest('[inert]'))`, within, label)
	p.until(button)
	p.touch(evaluate[point](p, `(b => (b.scrollIntoView({block: 'nearest'}),
		(r => ({X: r.x + r.width / 2, Y: r.y + r.height / 2}))(b.getBoundingClientRect())))(`+button+`)`))
}

func TestFriendsMeetInTheActivityOnThePage(t *testing.T) {
	s := newTouchStage(t, sandbox.Options{Activities: true}).start()
	p := s.inChat(s.home, s.games)
	p.press("🚀")
	p.awaitInFrame("Nobody else is here")
	p.tapInFrame(".together", "Invite friends")
	p.await("#activity", "invite dialog")

	away, visitor := s.attend(s.away, s.games), s.attend(s.visitor, s.games)
	match := away.challenge(s.visitor, "")
	visitor.challenge(s.away, "")
	p.tapInFrame(".together", "Play the winner")
	p.awaitInFrame("Next: Home")
	p.shoot("together")
	p.tapInFrame(".together", "Watch")
	p.awaitInFrame("Away to move")
	s.discord.LeaveActivity(s.visitor, s.games)
	visitor.open(match).ask("resign", "", "")
	s.until("Home challenges who is left", func() bool {
		return len(away.look().Tables) == 1 && away.look().Tables[0].Challenger == "Home"
	})
	away.challenge(s.home, "")
	p.awaitInFrame("Your move")

	s.attend(s.visitor, s.games).challenge(s.home, "")
	p.awaitInFrame("Visitor challenges you: Quoridor")
	p.shoot("together-challenge")
	p.tapInFrame(".call", "Accept")
	p.awaitInFrame("Visitor to move")

	p.press("Back to the chat")
	p.holds("frames[0].sameFrame = true")
	p.send("/play paper-soccer level:easy", "Home to move")
	p.touch(p.place(lastMessage+" button", "More")) // the frame has one too
	p.press("Touch")
	if p.awaitInFrame("AI (easy)"); !p.holds("frames[0].sameFrame") {
		t.Error("the frame was loaded again")
	}
}

func TestASignInIsRetriedInPlace(t *testing.T) {
	s := newTouchStage(t, sandbox.Options{Activities: true}).start()
	var uris []string
	s.discord.EditPortal(func(portal *sandbox.Portal) { uris, portal.RedirectURIs = portal.RedirectURIs, nil })
	p := s.inChat(s.home, s.discord.Group("friends", s.home, s.away))
	p.press("🚀")
	p.awaitInFrame("OAuth2 Error")
	p.shoot("sign-in-failed")
	s.discord.EditPortal(func(portal *sandbox.Portal) { portal.RedirectURIs = uris })
	p.tapInFrame("main", "Try again")
	p.tapInFrame(".together", "Invite friends") // a group has no invite dialog
	p.await("#activity", "offers to send: Come and play")

	p.holds("frames[0].location.reload()") // which gets no READY
	p.awaitInFrame("Signing in")
	p.awaitInFrame("No answer came in time")
}

func TestTheSandboxRefusesWhatDiscordsClientWould(t *testing.T) {
	p := openSandbox(t)
	answers := evaluate[string](p, `import('/rpc.js').then(async ({ Session }) => {
		const answers = [], send = ([op, said]) => answers.push(op === 2 ? 'close ' + said.code : said.data?.code ?? said.evt);
		const session = new Session({ application: 'app' }, 'frame', { send, authorize: async () => ({ code: 'granted' }) });
		const hello = { v: 1, client_id: 'app', frame_id: 'frame' }, args = { client_id: 'app', scope: ['identify'] };
		const authorize = more => [1, { cmd: 'AUTHORIZE', nonce: 'n', args: { ...args, ...more } }];
		for (const message of [authorize(), [0, { ...hello, v: 2 }], [0, { ...hello, client_id: 'x' }], [0, hello], [0, hello],
			[1, { cmd: 'AUTHORIZE', args }], authorize({ client_id: 'x' }), authorize({ redirect_uri: 'x' }),
			[1, { cmd: 'OPEN_INVITE_DIALOG', nonce: 'n' }], [1, { cmd: 'AUTHENTICATE', nonce: 'n', args: { access_token: 'x' } }],
			authorize()]) await session.receive(message);
		return answers.join();
	})`)
	if answers != "close 4004,close 4000,READY,4000,4007,4000,4006,4009,granted" {
		t.Error("it answers", answers)
	}
}
