package failure

import "testing"

func TestWhatACommandDoesToAFile(t *testing.T) {
	for command, want := range map[string]effect{
		"cp src/app.zip dist/app.zip":          writes,
		"echo … >./dist/app.zip":               writes,
		"cd src && zip -r ../dist/app.zip .":   writes,
		`curl -o "dist/app.zip" example.com`:   writes,
		"./build.sh dist/app.zip":              mayWrite,
		"cp -r build/app.zip dist":             mayWrite,
		"helm upgrade app -f dist/app.zip":     unnamed,
		"make":                                 unnamed,
		"zip other.zip main.py":                unnamed,
		"cp dist/app.zip backup.zip":           reads,
		"sha256sum dist/app.zip > app.sha256":  reads,
		"echo deployed; mkdir -p logs && date": reads,
	} {
		if got := commandEffect(command, "", "dist/app.zip"); got != want {
			t.Errorf("%s: effect %d, want %d", command, got, want)
		}
	}
}
