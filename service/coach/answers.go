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
	memory    memory[Question, Answer]
	searching keylock.Locks[Question]
}

type memory[Question comparable, Answer any] interface {
	recall(context.Context, Question) (_ Answer, found bool, _ error)
	keep(context.Context, Question, Answer) error
}

// get calls accepted if the asker has to wait. If whoever searches gives up, the next asker takes over.
func (a *answers[Question, Answer]) get(
	ctx context.Context, who access.Asker, question Question, accepted func(), search func() (Answer, error),
) (Answer, error) {
	answer, found, err := a.memory.recall(ctx, question)
	if found || err != nil {
		return answer, err
	}
	err = a.queue.enter(ctx, who, accepted, func() error {
		unlock, err := a.searching.Lock(ctx, question)
		if err != nil {
			return err
		}
		defer unlock()
		if answer, found, err = a.memory.recall(ctx, question); found || err != nil {
			return err
		}
		err = a.queue.run(ctx, func() (err error) {
			answer, err = search()
			return err
		})
		if err != nil {
			return err
		}
		return a.memory.keep(ctx, question, answer)
	})
	return answer, err
}

// recent is a memory of the latest answers, in this process.
type recent[Question comparable, Answer any] struct{ known *lru.Cache[Question, Answer] }

func newRecent[Question comparable, Answer any]() recent[Question, Answer] {
	known, _ := lru.New[Question, Answer](256) // only a size below 1 fails
	return recent[Question, Answer]{known}
}

func (r recent[Question, Answer]) recall(_ context.Context, question Question) (Answer, bool, error) {
	answer, found := r.known.Get(question)
	return answer, found, nil
}

func (r recent[Question, Answer]) keep(_ context.Context, question Question, answer Answer) error {
	r.known.Add(question, answer)
	return nil
}
