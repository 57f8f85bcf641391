package discord

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"kickabout/kit/chore"
)

// A process renews a lease for each healthy shard, so that the others know whose clicks arrive. The units are Settings.Pace.
const shardRenewal, shardLease = 4, 12

func (g *Gateway) leaseName(shard int) string { return fmt.Sprintf("shard %d of %d", shard, g.count) }

func (g *Gateway) announce(ctx context.Context) error {
	chore.Every(ctx, shardRenewal*g.client.Pace, func() {
		leases, now := map[string]time.Time{}, time.Now()
		for _, shard := range g.answering() {
			leases[g.leaseName(shard)] = now.Add(shardLease * g.client.Pace)
		}
		_ = g.client.Ledger.Postpone(ctx, leases, now) // the clocks report a failing database
	})
	return nil
}

// Hears reports that some process receives a server's interactions. Those of DMs have the server "".
func (g *Gateway) Hears(ctx context.Context, server string) (bool, error) {
	if g.running.Load() == nil {
		return false, nil
	}
	snowflake, _ := strconv.ParseUint(server, 10, 64) // DMs reach shard 0
	shard := int(snowflake >> 22 % uint64(g.count))
	if g.count == 1 || slices.Contains(g.answering(), shard) { // with one shard, its outage stops all clocks
		return true, nil
	}
	leases, err := g.client.Ledger.Waits(ctx, time.Now())
	_, leased := leases[g.leaseName(shard)]
	return leased, err
}
