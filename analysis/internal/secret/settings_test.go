package secret_test

import (
	"strconv"
	"testing"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/plantest"
)

func TestALineThatSetsAPasswordIsCoveredThoughNothingMarksIt(t *testing.T) {
	for text, want := range map[string]string{
		"grafana:\n  adminPassword: \"s3cret-value\" # rotate\n": "grafana:\n  adminPassword: \"(sensitive)\" # rotate\n",
		"set -e\npassword=s3cret-value\n":                        "set -e\npassword=(sensitive)\n",
		"set -e\nexport DB_PASSWORD=$(fetch-secret db)\n":        "",
		"ssh:\n  passphrase: disabled\n  password:\n":            "",
		"tls:\n  private_key: /etc/tls/server.key\n":             "",
	} {
		if want == "" {
			want = text
		}
		_, masker := collect(t, plantest.Constructed{Entries: []plantest.Entry{{After: `{"values": ` + strconv.Quote(text) + `}`}}})
		if got := masker.Text(plan.Text(text)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
