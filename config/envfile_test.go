package config

import (
	"strings"
	"testing"
)

func TestAValueIsTakenAsWritten(t *testing.T) {
	for written, want := range map[string]string{
		`club$2030.db`:                       `club$2030.db`,
		`"club$2030.db"`:                     `club$2030.db`,
		`postgres://u:pa$SWORD#1$$@db/x`:     `postgres://u:pa$SWORD#1$$@db/x`,
		`'${FOLDER} \$ #1' # a comment`:      `${FOLDER} \$ #1`,
		`club.db # the first # of two`:       `club.db`,
		`#1.db`:                              `#1.db`,
		`  # none yet`:                       `kickabout.db`,
		`"C:\new\records.db"`:                `C:\new\records.db`,
		`"C:\\data\\a\$b.db"`:                `C:\data\a$b.db`,
		`\\server\share\a.db`:                `\\server\share\a.db`,
		`“my club.db”`:                       `my club.db`,
		`it's.db`:                            `it's.db`,
		`${FOLDER}/a.db`:                     `/data/a.db`,
		`$FOLDER/a.db`:                       `/data/a.db`,
		"a.db\nOTHERS=\"${X:-y}\nand more\"": `a.db`,
	} {
		if s, err := load(t, "FOLDER=/data\nDATABASE_URL="+written); err != nil || s.Database != want {
			t.Errorf("%s is read as %s: %v", written, s.Database, err)
		}
	}
}

func TestAnErrorGivesItsLineAndNoValue(t *testing.T) {
	t.Setenv("ELSEWHERE", "/home")
	for line, want := range map[string]string{
		`DATABASE_URL=${UNSET}secret`:      "DATABASE_URL has a $",
		`DATABASE_URL=$ELSEWHERE/secret`:   "DATABASE_URL has a $",
		`DATABASE_URL=secret\$1`:           `DATABASE_URL has \$`,
		`DATABASE_URL=secret #2.db`:        "DATABASE_URL has a #",
		`DISCORD_TOKEN="secret`:            "DISCORD_TOKEN has a quote",
		`DISCORD_TOKEN='sec'ret`:           "DISCORD_TOKEN has a quote",
		"DISCORD_TOKEN='secret\nSHARDS=1'": "DISCORD_TOKEN has a quote",
		`secret`:                           "not NAME=value",
		`AI_CORES=none`:                    "AI_CORES must be",
		`DATABASE_CONNECTIONS=1`:           "DATABASE_CONNECTIONS must be",
	} {
		_, err := load(t, "# settings\r\nOTHERS='two\r\nlines'\r\n"+line+"\r\n")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "line 4 of") ||
			strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestBackupsAreOnUnlessTurnedOff(t *testing.T) {
	for file, off := range map[string]bool{"": false, "BACKUP_DIR=": false, "BACKUP_DIR=Off": true, "BACKUP_DIR=none": true} {
		if s, err := load(t, file); err != nil || s.NoBackups != off || s.BackupDir != "" {
			t.Errorf("%q: %+v, %v", file, s, err)
		}
	}
}
