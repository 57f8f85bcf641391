package coach

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"

	"kickabout/kit/keylock"
	"kickabout/service/access"
)

// answers lets equal requests share one search, and keeps what it has found.
type answers[Question comparable, Answer any] struct {
	queue     *queue
	known     *lru.Cache[Question, Answer]
	searching keylock.Locks[Question]
}

func newAnswers[Question comparable, Answer any](q *queue) *answers[Question, Answer] {
	known, _ := lru.New[Question, Answer](256) // only a size below 1 fails
	return &answers[Question, Answer]{queue: q, known: known}
}

// get calls accepted if the asker has to wait. If whoever searches gives up, the next asker takes over.
func (a *answers[Question, Answer]) get(
	ctx context.Context, who access.Asker, question Question, accepted func(), search func() (Answer, error),
) (Answer, error) {
	answer, found := a.known.Get(question)
	if found {
		return answer, nil
	}
	err := a.queue.enter(ctx, who, accepted, func() error {
		unlock, err := a.searching.Lock(ctx, question)
		if err != nil {
			return err
		}
		defer unlock()
		if answer, found = a.known.Get(question); found {
			return nil
		}
		return a.queue.run(ctx, func() (err error) {
			if answer, err = search(); err == nil {
				a.known.Add(question, answer)
			}
			return err
		})
	})
	return answer, err
}
