package bot

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"kickabout/bot/discord"
	"kickabout/kit/chore"
)

// errAnswered ends the listening.
var errAnswered = errors.New("the press is answered")

// listen receives interactions as the bot would, until it has answered a press on a message. It calls ready once one can arrive.
func (t Trial) listen(ctx context.Context, client *discord.Client, server, message string, ready func()) error {
	presses, answered := make(chan *discord.Interaction, 1), make(chan struct{})
	receive := func(i *discord.Interaction) <-chan struct{} {
		if i.Message == message {
			select {
			case presses <- i:
			default:
			}
		}
		return answered
	}
	group, listening := errgroup.WithContext(ctx)
	group.Go(func() error {
		if t.OverHTTP {
			return t.listenOverHTTP(listening, client, receive, ready)
		}
		return t.listenOnGateway(listening, client, server, receive, ready)
	})
	group.Go(func() error {
		defer close(answered)
		select {
		case <-listening.Done():
			return nil
		case press := <-presses:
			reply := client.NewReply(listening, press, func() {})
			defer reply.Close()
			if err := reply.Update(listening, trialPassed()); err != nil {
				return fmt.Errorf("it was received, but the answer failed: %w", err)
			}
			return errAnswered
		}
	})
	switch err := group.Wait(); {
	case errors.Is(err, errAnswered):
		return nil
	case err != nil:
		return err
	}
	return context.Cause(ctx)
}

type receiver func(*discord.Interaction) <-chan struct{}

func (t Trial) listenOnGateway(ctx context.Context, client *discord.Client, server string, receive receiver, ready func()) error {
	advice, err := client.Sharding(ctx)
	if err != nil {
		return err
	}
	count := max(advice.Shards, t.ShardCount, 1)
	gateway := client.NewGateway(count, []int{discord.ShardOf(server, count)}, func(i *discord.Interaction) { receive(i) })
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return gateway.Run(ctx) })
	for !gateway.Healthy() && ctx.Err() == nil {
		chore.Sleep(ctx, 20*time.Millisecond)
	}
	if ctx.Err() != nil {
		return errors.Join(errors.New("the gateway gave no session"), group.Wait())
	}
	ready()
	return group.Wait()
}

func (t Trial) listenOverHTTP(ctx context.Context, client *discord.Client, receive receiver, ready func()) error {
	app, err := client.Application(ctx)
	if err != nil {
		return err
	}
	endpoint, err := endpointFor(app, receive)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", t.InteractionsAddr)
	if err != nil {
		return fmt.Errorf("INTERACTIONS_ADDR: %w", err)
	}
	server := &http.Server{Handler: endpoint, ReadTimeout: 5 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // only the listener could fail, and it is going anyway
	ready()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
