package store_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"kickabout/e2e/fixture"
)

// onlyInRestores run while no bot does, on SQLite, and read whole tables on purpose.
var onlyInRestores = []string{"history.go", "revocations.go Revocations", "shares.go revokeShares", "subscriptions.go revokeSubscriptions"}

// wholeReads are the functions that may read a large table whole, each with its reason.
var wholeReads = map[string]string{
	"Census matches":        "it counts them, every ten minutes, and holds no lock",
	"Census seats":          "the same",
	"findPublished matches": "the API's list of public matches states its total, which is counted in an index",
	"FindPrograms programs": "it stops at its limit, in the order of an index",
	"Forget tournaments":    "their entrants are in JSON",
	"Personal tournaments":  "the same",
	"Personal seats":        "an export holds no lock",
	"Personal acts":         "the same",
}

func TestNoStatementReadsALargeTableWhole(t *testing.T) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		d := migrated(t, url)
		large := d.fill(func(string) int { return 2000 })
		if d.postgres { // at this size it would read a table whole by choice, so it is left to do so only where it must
			d.execute(`SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off`)
			d.execute(`SET plan_cache_mode = force_generic_plan`) // so that no plan profits from the values that it is given
		}
		if checked := d.checkPlans(large); checked < 100 {
			t.Errorf("only %d statements were found", checked)
		}
		if whole, err := d.wholeReads(`SELECT hash FROM passes p WHERE issued_at = $1`, large); !slices.Equal(whole, []string{"passes"}) {
			t.Errorf("a scan is not noticed: %v, %v", whole, err)
		}
	})
}

// checkPlans returns how many statements it has checked.
func (d rawDatabase) checkPlans(large []string) (checked int) {
	namesOne := regexp.MustCompile(`\s(` + strings.Join(large, "|") + `)\b`)
	for _, s := range allStatements(d) {
		switch {
		case slices.Contains(onlyInRestores, s.file) || slices.Contains(onlyInRestores, s.file+" "+s.function):
			continue
		case strings.Contains(s.sql, unknownPart):
			d.Errorf("%s in %s builds a statement from more than literals, so its plan cannot be checked: %s", s.function, s.file, s.sql)
			continue
		case !namesOne.MatchString(s.sql) || !d.postgres && strings.Contains(s.sql, "FOR UPDATE"):
			continue
		}
		checked++
		whole, err := d.wholeReads(s.sql, large)
		if err != nil {
			d.Errorf("%s in %s: %v\n%s", s.function, s.file, err, s.sql)
		}
		for _, table := range whole {
			if wholeReads[s.function+" "+table] == "" {
				d.Errorf("%s in %s reads all of %s:\n%s", s.function, s.file, table, s.sql)
			}
		}
	}
	return checked
}

// wholeReads returns the large tables that a statement's plan goes through from end to end.
func (d rawDatabase) wholeReads(statement string, large []string) (tables []string, err error) {
	parameters := 0
	for _, found := range regexp.MustCompile(`\$(\d+)`).FindAllStringSubmatch(statement, -1) {
		number, _ := strconv.Atoi(found[1])
		parameters = max(parameters, number)
	}
	if d.postgres {
		tables, err = d.postgresScans(statement, parameters)
	} else {
		tables, err = d.sqliteScans(statement, parameters, large)
	}
	return slices.DeleteFunc(tables, func(table string) bool { return !slices.Contains(large, table) }), err
}

// isRare reports that a partial index's condition leaves so few rows that reading all of them is fine.
func (d rawDatabase) isRare(table, condition string) bool {
	query := fmt.Sprintf(`SELECT 1 WHERE (SELECT COUNT(*) FROM %s WHERE %s) * 100 < (SELECT COUNT(*) FROM %[1]s)`, table, condition)
	return condition != "" && len(d.rows(query)) > 0
}

var sqliteScan = regexp.MustCompile(`^(?:SCAN (\w+)(?: USING (?:COVERING )?INDEX (\w+))?|SEARCH (\w+)(?: USING AUTOMATIC|$))`)

func (d rawDatabase) sqliteScans(statement string, parameters int, large []string) (tables []string, err error) {
	steps, err := d.query(`EXPLAIN QUERY PLAN `+statement, slices.Repeat([]any{1}, parameters)...)
	for _, step := range steps {
		scan := sqliteScan.FindStringSubmatch(step[3])
		if scan == nil {
			continue
		}
		table, index, condition := scan[1]+scan[3], scan[2], ""
		alias := regexp.MustCompile(`\b(` + strings.Join(large, "|") + `)\s+(?:AS\s+)?` + table + `\b`)
		if aliased := alias.FindStringSubmatch(statement); aliased != nil {
			table = aliased[1]
		}
		for _, definition := range d.rows(`SELECT sql FROM sqlite_master WHERE sql IS NOT NULL AND name = '` + index + `'`) {
			_, condition, _ = strings.Cut(definition[0], "WHERE ")
		}
		if !d.isRare(table, condition) {
			tables = append(tables, table)
		}
	}
	return tables, err
}

type postgresPlan struct {
	Type      string `json:"Node Type"`
	Table     string `json:"Relation Name"`
	Index     string `json:"Index Name"`
	Condition string `json:"Index Cond"`
	Plans     []postgresPlan
}

func (d rawDatabase) postgresScans(statement string, parameters int) ([]string, error) {
	if _, err := d.ExecContext(d.Context(), `PREPARE planned AS `+statement); err != nil {
		return nil, err
	}
	defer d.execute(`DEALLOCATE planned`)
	explain := `EXPLAIN (FORMAT JSON) EXECUTE planned`
	if parameters > 0 {
		explain += `('1'` + strings.Repeat(`, '1'`, parameters-1) + `)`
	}
	var explained []struct{ Plan postgresPlan }
	if err := json.Unmarshal([]byte(d.rows(explain)[0][0]), &explained); err != nil {
		return nil, err
	}
	return d.scansIn(explained[0].Plan), nil
}

func (d rawDatabase) scansIn(p postgresPlan) (tables []string) {
	if p.Type == "Seq Scan" {
		tables = append(tables, p.Table)
	}
	if p.Index != "" {
		index := d.rows(`SELECT indrelid::regclass::text, pg_get_indexdef(indexrelid, 1, true), COALESCE(pg_get_expr(indpred, indrelid), '')
			FROM pg_index WHERE indexrelid = '` + p.Index + `'::regclass`)[0]
		table, firstColumn, condition := index[0], regexp.MustCompile(`\(`+regexp.QuoteMeta(index[1])+`\b`), index[2]
		if !firstColumn.MatchString(p.Condition) && !d.isRare(table, condition) {
			tables = append(tables, table)
		}
	}
	for _, inner := range p.Plans {
		tables = append(tables, d.scansIn(inner)...)
	}
	return tables
}
