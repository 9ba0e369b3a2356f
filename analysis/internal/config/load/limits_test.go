package load_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"planreview/analysis/internal/config/load"
)

func members(t *testing.T, savedPlan string) map[string]string {
	t.Helper()
	archive, err := zip.OpenReader(savedPlan)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]string{}
	for _, member := range archive.File {
		content, readErr := fs.ReadFile(archive, member.Name)
		found[member.Name], err = string(content), errors.Join(err, readErr)
	}
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return found
}

// constructedZip returns the path of an archive that fill wrote.
func constructedZip(t *testing.T, fill func(*zip.Writer) error) string {
	t.Helper()
	var content bytes.Buffer
	archive, dir := zip.NewWriter(&content), t.TempDir()
	if err := errors.Join(fill(archive), archive.Close()); err != nil {
		t.Fatal(err)
	}
	write(t, dir, "tfplan", content.String())
	return filepath.Join(dir, "tfplan")
}

func TestWhatIsNoSourceGetsAClearError(t *testing.T) {
	c, dir := everySyntax(t), t.TempDir()
	write(t, dir, "cut-off", string(c.Read(t, "plan.tfplan")[:500]))
	_ = refused(t, c, filepath.Join(dir, "nothing"), "no such file or folder")
	_ = refused(t, c, dir, "holds no .tf or .tofu file")
	_ = refused(t, c, filepath.Join(c.Dir, "plan.json"), "neither a folder nor a whole, unencrypted plan")
	_ = refused(t, c, filepath.Join(dir, "cut-off"), "neither a folder nor a whole, unencrypted plan")
	_ = refused(t, c, constructedZip(t, func(*zip.Writer) error { return nil }), "neither a folder nor")
}

func TestADamagedStateIsNamedButNotQuoted(t *testing.T) {
	c := everySyntax(t)
	content := members(t, c.SavedPlan())
	content["tfstate-prev"] = `{"resources": "CANARY"}`
	path := constructedZip(t, func(archive *zip.Writer) error {
		for name, text := range content {
			member, err := archive.Create(name)
			if err != nil {
				return err
			}
			fmt.Fprint(member, text)
		}
		return nil
	})
	if err := refused(t, c, path, "tfstate-prev in it is damaged"); strings.Contains(err.Error(), "CANARY") {
		t.Error(err)
	}
}

func TestASavedPlanPastTheLimitsIsNotUnpacked(t *testing.T) {
	_ = refused(t, everySyntax(t), constructedZip(t, func(archive *zip.Writer) error {
		_, err := archive.CreateRaw(&zip.FileHeader{Name: "tfstate", UncompressedSize64: 1 << 40})
		return err
	}), "unpacks to over 512 MiB")
	_ = refused(t, everySyntax(t), constructedZip(t, func(archive *zip.Writer) (err error) {
		for i := 0; i <= 50_000 && err == nil; i++ {
			_, err = archive.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i)})
		}
		return err
	}), "over 50000 files")
}

func TestCodePastTheLimitsIsRefused(t *testing.T) {
	local := func(code string) string { return "locals {\nx = " + code + "\n}\n" }
	for _, test := range []struct{ file, code, reason string }{
		{"a.tf", strings.Repeat("#", 5<<20), "larger than 4 MiB"},
		{"a.tf", local(strings.Repeat("(", 300)), "a.tf:2: the code is nested over 200 deep"},
		{"a.tf", local(strings.Repeat("(]", 300)), "nested over 200 deep"},
		{"a.tf", local(strings.Repeat("!", 6000) + "true"), "over 5000 operators"},
		{"a.tf", local(`"` + strings.Repeat("%{ if true }", 6000) + `"`), "over 5000 operators"},
		{"a.tf", local("1e999999999"), "an exponent has over 3 digits"},
		{"a.tf", local(`"CANARY`), "a.tf:2 cannot be parsed"},
		{"a.tf.json", strings.Repeat("[", 20_000), "not valid JSON"},
		{"a.tf.json", `{"locals":{"x":` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + "}}", "nested over 200 deep"},
	} {
		dir := t.TempDir()
		write(t, dir, test.file, test.code)
		if err := refused(t, everySyntax(t), dir, test.reason); err != nil && strings.Contains(err.Error(), "CANARY") {
			t.Errorf("the error quotes the code: %v", err)
		}
	}
}

func TestLoopsAndHugeNumbersAreNotEvaluated(t *testing.T) {
	dir := copyOfCode(t)
	loops := strings.Repeat("[for x in [1, 2, 3, 4] : ", 40) + "x" + strings.Repeat("]", 40)
	write(t, dir, "more.tf", "locals {\nloops = "+loops+"\nhuge = 0 + \"1e999999999\"\ninfinite = 1 / 0\n}\n")
	locals := applied(t, everySyntax(t), dir).Root.Locals
	for _, name := range []string{"loops", "huge", "infinite"} {
		if locals[name].Constant != nil {
			t.Errorf("local.%s has a value", name)
		}
	}
}

// checkAllOrNothing applies a folder, which may hold anything.
func checkAllOrNothing(t *testing.T, dir string) {
	t.Helper()
	decoded := decode(t, everySyntax(t))
	p, err := new(load.Versions).Apply(dir, decoded)
	if added := p != nil && p.Source != nil && p.Root.Locals != nil; added != (err == nil) || decoded.Root.Locals != nil {
		t.Errorf("error %v, but the plan is %+v", err, p)
	}
}

func TestShuffledCodeIsAddedWhollyOrNotAtAll(t *testing.T) {
	random, dir := rand.New(rand.NewPCG(1, 2)), copyOfCode(t)
	for _, name := range []string{"main.tf", "generated.tf.json"} {
		original := read(t, dir, name)
		for range 60 {
			lines := strings.Split(original, "\n")
			lines[random.IntN(len(lines))] = lines[random.IntN(len(lines))]
			write(t, dir, name, strings.Join(lines, "\n"))
			checkAllOrNothing(t, dir)
		}
		write(t, dir, name, original)
	}
}

func FuzzApply(f *testing.F) {
	code := filepath.Join(everySyntax(f).Dir, "code")
	f.Add(read(f, code, "main_override.tf"), read(f, code, "generated.tf.json"))
	f.Add(read(f, code, "main.tf"), read(f, code, "generated.tf.json"))
	dir := copyOfCode(f)
	f.Fuzz(func(t *testing.T, native, json string) {
		write(t, dir, "main_override.tf", native)
		write(t, dir, "generated.tf.json", json)
		checkAllOrNothing(t, dir)
	})
}
