package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func load(t *testing.T, file string) (Settings, error) {
	for _, name := range []string{"DISCORD_TOKEN", "DATABASE_URL"} {
		t.Setenv(name, "")
	}
	path := filepath.Join(t.TempDir(), ".env")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	for _, file := range []string{
		"DISCORD_TOKEN=abc.def\nSHARD_COUNT=8\nSHARDS=0-2,5",
		"\ufeffDISCORD_TOKEN = \"Bot abc.def\" \r\n\r\n# shards\r\nexport shard_count=8\r\n" +
			"SHARDS=0 - 2; 5, 1\r\nLOG_LEVEL=INFO\r\nDATABASE_URL=\r\n",
	} {
		s, err := load(t, file)
		if err != nil || s.Token != "abc.def" || !slices.Equal(s.Shards, []int{0, 1, 2, 5}) || s.Database != "kickabout.db" ||
			s.DiscordAPI.Host != "discord.com" {
			t.Errorf("%q: %+v, %v", file, s, err)
		}
	}
}

func TestEveryBadSettingIsNamedAndTheTokenIsNot(t *testing.T) {
	bad := []string{
		"DISCORD_TOKEN=se cret",
		"HTTP_ADDR=8080",
		"SHARDS=3",
		"AI_CORES=0",
		"LOG_LEVEL=loud", "PUBLIC_URL=games.example",
		"DISCORD_API_URL=example.org",
		"HTTP_ORIGINS=https://example.org/app",
	}
	_, err := load(t, strings.Join(bad, "\n"))
	for _, line := range bad {
		if name, _, _ := strings.Cut(
			line,
			"=",
		); err == nil || !strings.Contains(err.Error(), name) ||
			strings.Contains(err.Error(), "cret") {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := load(t, `DISCORD_TOKEN="secret`); err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("an open quote: %v", err)
	}
}
