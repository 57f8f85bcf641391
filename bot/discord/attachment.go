package discord

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// ErrLargeFile says that an attachment is larger than its reader takes.
var ErrLargeFile = errors.New("the attachment is too large")

var attachmentHosts = []string{"cdn.discordapp.com", "media.discordapp.net"}

// resolveAttachments gives each attachment option its file's address, in the place of the ID that Discord sends.
func (i *Interaction) resolveAttachments(resolved *discordgo.ApplicationCommandInteractionDataResolved) {
	for name, id := range i.Options {
		if file := resolved.Attachments[id]; file != nil {
			i.Options[name] = file.URL
		}
	}
}

// servesAttachment reports that an address is an attachment's, at Discord or at the stand-in that api names.
func servesAttachment(address, api *url.URL) bool {
	atDiscord := address.Scheme == "https" && slices.Contains(attachmentHosts, address.Host)
	atStandIn := address.Scheme == api.Scheme && address.Host == api.Host
	folder, _, _ := strings.Cut(strings.TrimPrefix(path.Clean(address.Path), "/"), "/")
	return (atDiscord || atStandIn) && address.User == nil && (folder == "attachments" || folder == "ephemeral-attachments")
}

// Download returns the file of an attachment option, if it has at most so many bytes.
func (r *Reply) Download(ctx context.Context, address string, most int) ([]byte, error) {
	data, err := r.client.download(ctx, address, most)
	if err != nil && !errors.Is(err, ErrLargeFile) {
		r.client.Log.Warn("an attachment was not downloaded", "error", err)
	}
	return data, err
}

// download does not go through send: the files' hosts are outside the API's limits, and must not see the token.
func (c *Client) download(ctx context.Context, address string, most int) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, withoutURL(err)
	}
	if !servesAttachment(request.URL, c.API) {
		return nil, fmt.Errorf("the address on %.80q is not that of an attachment", request.URL.Host)
	}
	request.Header.Set("User-Agent", userAgent)
	client := *c.uploads // with its time limit, which covers the body too
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Do(request)
	if err != nil {
		return nil, withoutURL(err)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, int64(most)+1))
	switch err := errors.Join(err, response.Body.Close()); {
	case err != nil:
		return nil, withoutURL(err)
	case response.StatusCode != http.StatusOK:
		return nil, &Error{Status: response.StatusCode, Cause: http.StatusText(response.StatusCode)}
	case len(data) > most:
		return nil, ErrLargeFile
	}
	return data, nil
}
