package discord

import (
	"crypto/ed25519"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	maxInteractionBytes = 256 << 10
	maxInteractionAge   = time.Minute
)

// Endpoint receives signed interactions over HTTP, in place of the gateway.
// Handle returns a channel that closes once the interaction has its first answer.
func Endpoint(key ed25519.PublicKey, handle func(*Interaction) <-chan struct{}) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, maxInteractionBytes)
		signedAt, _ := strconv.ParseInt(r.Header.Get("X-Signature-Timestamp"), 10, 64) // unreadable counts as ancient
		if time.Since(time.Unix(signedAt, 0)).Abs() > maxInteractionAge || !discordgo.VerifyInteraction(r, key) {
			http.Error(w, "the signature is wrong or too old", http.StatusUnauthorized)
			return
		}
		data, _ := io.ReadAll(r.Body) // checking the signature has left it in memory
		var kind struct{ Type discordgo.InteractionType }
		if json.Unmarshal(data, &kind) == nil && kind.Type == discordgo.InteractionPing {
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, `{"type":1}`) // Discord will ask again
			return
		}
		i := readInteraction(data)
		if i == nil {
			http.Error(w, "this is no interaction that the bot knows", http.StatusBadRequest)
			return
		}
		select {
		case <-handle(i):
		case <-r.Context().Done():
		}
		w.WriteHeader(http.StatusAccepted)
	})
}
