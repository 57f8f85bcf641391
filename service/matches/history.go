package matches

import (
	"context"

	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Earlier is History from further back, and says whether there is more.
// A match on one device counts twice towards the offset and the limit.
func (t Matches) Earlier(ctx context.Context, who access.Asker, offset, limit int) (_ []*access.View, more bool, _ error) {
	q := store.Query{Listing: store.OwnHistory, User: core.Self(who), Offset: max(offset, 0), Limit: limit}
	views, _, err := t.core.List(ctx, who, q)
	if err != nil {
		return nil, false, err
	}
	q.Offset, q.Limit = q.Offset+limit, 1
	further, _, err := t.core.Store.Find(ctx, q)
	return views, len(further) > 0, err
}
