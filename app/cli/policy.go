package cli

import (
	"errors"

	"kickabout/text"
	"kickabout/text/legal"
)

type policyCommand struct {
	Document legal.Document `arg:"" optional:"" default:"privacy" enum:"privacy,terms" help:"Which one: privacy or terms."`
}

func (cmd policyCommand) Run(c *console) error {
	s, err := settings()
	if err != nil {
		return err
	}
	if s.Contact == "" {
		return errors.New("CONTACT is not set; the text ends with it, so set it to an address or a username at which players reach you")
	}
	c.say(cmd.Document.Markdown(text.English, s.Contact))
	return nil
}
