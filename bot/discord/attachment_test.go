package discord

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
)

func TestOnlyAttachmentsAddressesAreTaken(t *testing.T) {
	api := &url.URL{Scheme: "http", Host: "stand-in.example:8080"}
	for address, want := range map[string]bool{
		"https://cdn.discordapp.com/ephemeral-attachments/1/2/a.txt?ex=1": true,
		"https://media.discordapp.net/attachments/1/2/a.txt":              true,
		"http://stand-in.example:8080/attachments/1/2/a.txt":              true,
		"http://cdn.discordapp.com/attachments/1/2/a.txt":                 false,
		"https://cdn.discordapp.com:444/attachments/1/2/a.txt":            false,
		"https://cdn.discordapp.com.example/attachments/1/2/a.txt":        false,
		"https://cdn.discordapp.com@other.example/attachments/a.txt":      false,
		"http://stand-in.example:9090/attachments/1/2/a.txt":              false,
		"http://stand-in.example:8080/attachments/../api/v10/gateway":     false,
		"1234": false,
	} {
		if parsed, err := url.Parse(address); err != nil || servesAttachment(parsed, api) != want {
			t.Errorf("%s: want %v; %v", address, want, err)
		}
	}
}

func TestADownloadIsBoundedAndStaysAtItsHost(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another host was asked") }))
	defer elsewhere.Close()
	stalling, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/attachments/moved":
			http.Redirect(w, r, elsewhere.URL+"/attachments/a", http.StatusFound)
		case "/attachments/gone":
			http.NotFound(w, r)
		case "/attachments/stalls":
			giveUp()
			<-r.Context().Done()
		default:
			_, _ = w.Write([]byte("12345" + r.Header.Get("Authorization")))
		}
	}))
	defer host.Close()
	api, _ := url.Parse(host.URL)
	c := NewClient(Settings{Token: "secret", API: api, PerSecond: 50})
	defer c.Close()
	if data, err := c.download(t.Context(), host.URL+"/attachments/a", 5); string(data) != "12345" || err != nil {
		t.Errorf("%q, %v", data, err)
	}
	if _, err := c.download(t.Context(), host.URL+"/attachments/a", 4); !errors.Is(err, ErrLargeFile) {
		t.Errorf("a file of one byte too many: %v", err)
	}
	for _, address := range []string{
		host.URL + "/attachments/moved", host.URL + "/attachments/gone", elsewhere.URL + "/attachments/a", host.URL + "/attachments/stalls",
	} {
		if data, err := c.download(stalling, address, 1000); err == nil {
			t.Errorf("%s gives %q", address, data)
		}
	}
}
