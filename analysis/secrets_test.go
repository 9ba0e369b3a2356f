package analysis_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
	"planreview/analysis/review"
)

// syntaxes holds a secret and, beside it, an ordinary value.
var syntaxes = []string{
	"\"auth\":\n  \"password\": \"%s\"\n\"image\": \"%s\"\n",
	"db:\n  adminPassword: %s # rotated\n  image: %s\n",
	"env:\n  - name: DB_PASSWORD\n    value: %s\n  - name: IMAGE\n    value: %s\n",
	"api-key: |\n  %s\nimage: %s\n",
	"kind: Secret\nstringData:\n  anything: %s\nmetadata:\n  name: %s\n",
	"#!/bin/sh\ndocker run -e A=1 -e MYSQL_ROOT_PASSWORD=%s -p 80:80 %s\n",
	"#!/bin/sh\nexport PGPASSWORD='%s'; run %s\n",
	"#!/bin/sh\nagent --api-key %s --image %s\n",
	"#!/bin/sh\ncat > /etc/app.yaml <<EOF\nenv:\n- name: API_KEY\n  value: %s\nimage: %s\nEOF\n",
	"#!/bin/sh\ncurl -H \"Authorization: Bearer %s\" https://example.com/%s\n",
	"[database]\npassword = %s\nimage = %s\n",
	"<db>\n<password>%s</password><image>%s</image>\n</db>\n",
	"User ID=app;Password=%s;Server=%s",
	"postgres://app:%s@db:5432/%s",
	`{"clientSecret":"%s","image":"%s"}`,
	`[{"name":"app","environment":[{"name":"AUTH_TOKEN","value":"%s"}],"image":"%s"}]`,
	`{"args":["--password","%s","%s"]}`,
}

func encodings(t *testing.T) []func(string) string {
	return []func(string) string{
		func(text string) string { return text },
		func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) },
		func(text string) string { return plantest.Gzipped(t, text) },
		func(text string) string { return `{"body":` + strconv.Quote(text) + `}` },
	}
}

// positions puts a quoted string somewhere in an object.
var positions = []string{`{"user_data": %s}`, `{"values": [%s]}`, `{"spec": [{"data": {"app.conf": %s}}]}`}

func randomSecret(random *rand.Rand, length int) string {
	const letters = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"
	secret := []byte("Zq7")
	for len(secret) < length {
		secret = append(secret, letters[random.IntN(len(letters))])
	}
	return string(secret)
}

func TestAPlantedSecretReachesNoViewAndAnEditBesideItShows(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 4))
	for _, syntax := range syntaxes {
		for e, encode := range encodings(t) {
			for _, length := range []int{6, 12 + random.IntN(30)} {
				old, planned := randomSecret(random, length), randomSecret(random, length)
				position := positions[random.IntN(len(positions))]
				object := func(secret, image string) string {
					return fmt.Sprintf(position, strconv.Quote(encode(fmt.Sprintf(syntax, secret, image))))
				}
				r, err := analyzeJSON(plantest.Constructed{Entries: []plantest.Entry{
					{Address: "app.rotated", Actions: `["update"]`, Before: object(old, "stable"), After: object(planned, "stable")},
					{Address: "app.edited", Actions: `["update"]`, Before: object(old, "bookworm"), After: object(old, "trixie")},
				}}.JSON())
				if err != nil {
					t.Fatal(err)
				}
				shown := everythingShown(t, r) + reviewFileOf(t, r)
				if strings.Contains(shown, old) || strings.Contains(shown, planned) {
					t.Errorf("%q in encoding %d shows a secret of length %d", syntax, e, length)
				}
				if !strings.Contains(shown, "trixie") {
					t.Errorf("%q in encoding %d hides the edit beside a secret of length %d", syntax, e, length)
				}
			}
		}
	}
}

// reviewFileOf approves everything, and returns the file that records it.
func reviewFileOf(t *testing.T, r *report.Report) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "review.jsonl")
	rv, err := review.Open(r, review.Options{Path: path, Author: "reviewer"})
	if err != nil {
		t.Fatal(err)
	}
	if err := rv.Approve(rv.All(), "Seen."); err != nil {
		t.Fatal(err)
	}
	written, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(written)
}

func TestWhatIsOrdinaryInAMarkedDocumentShowsElsewhere(t *testing.T) {
	for _, line := range []string{
		"enabled: true", "memory: 512Mi", "type: LoadBalancer", "pullPolicy: IfNotPresent", "region: eu-west-1", "image: nginx:1.27.3",
		"host: grafana.example.com", "existingSecret: grafana-admin", "role: arn:aws:iam::123456789012:role/app", "size: m5.2xlarge",
	} {
		marked := strconv.Quote(line + "\ncookieSeed: Zq7-planted-4t\n")
		r, err := analyzeJSON(plantest.Constructed{Entries: []plantest.Entry{
			{Address: "app.marked", After: `{"values": ` + marked + `}`, AfterSensitive: `{"values": true}`},
			{Address: "app.open", After: `{"values": ` + strconv.Quote(line+"\nseed: Zq7-planted-4t\n") + `}`},
		}}.JSON())
		if err != nil {
			t.Fatal(err)
		}
		if shown := everythingShown(t, r); !strings.Contains(shown, line) || strings.Contains(shown, "planted") {
			t.Errorf("%q is hidden, or the secret beside it shows", line)
		}
	}
}
