package secret_test

import (
	"fmt"
	"strings"
	"testing"

	"planreview/analysis/internal/plantest"
	"planreview/analysis/internal/secret"
)

// showsUnder reports whether a value under a name shows in a plan, and in an error.
func showsUnder(t *testing.T, name, value string) (inPlan, inError bool) {
	t.Helper()
	p, masker := collect(t, plantest.Constructed{Entries: []plantest.Entry{{After: fmt.Sprintf(`{"env": {%q: %q}}`, name, value)}}})
	_, after := masker.Values(p.Resources[0])
	message := secret.WithoutPlan().Message(fmt.Sprintf("rejected {%q: %q}", name, value), nil, "")
	return !masker.Holds(after), !strings.Contains(message, secret.Cover)
}

func TestATellingWordCountsWhereverItStands(t *testing.T) {
	const generated = "Zq8v-madeup-77x"
	for name, value := range map[string]string{
		"DB_PASSWORD_PROD": "postgres", "DB_PASSWORD_BILLING": "sunshine", "PASSWORD_FOR_REPORTS": "x1y2", "password2": "abc",
		"PRIVATE_KEY_JSON": generated, "apiKeyBilling": generated, "GITHUB_TOKEN_CI": generated, "SECRET_KEY_DJANGO": generated,
		"smtp.pass.eu": generated, "X-Api-Key-Partner": generated, "CLIENT_SECRET_OF_THE_PARTNER_PORTAL_IN_EUROPE": generated,
		"Authorization": "Token " + generated, "Proxy-Authorization": "Basic " + generated, "DB_PWD_REPLICA": generated,
		"gcpCredentials": generated, "registry_creds": generated, "tunnel_psk": generated, "SENTRY_DSN": generated, "sig": generated,
		"kube_config": generated, "plain_text": generated, "ConnectionString": generated, "DB_CONNECTION_STRING_PROD": generated,
	} {
		if inPlan, inError := showsUnder(t, name, value); inPlan || inError {
			t.Errorf("%s shows in a plan: %t, in an error: %t", name, inPlan, inError)
		}
	}
}

func TestASettingOrAReferenceIsNoSecret(t *testing.T) {
	for name, value := range map[string]string{
		"password_length": "sixteen", "token_ttl": "86400000", "secret_arn": "Db-Ab12Cd34", "SECRET_NAME": "prod/db-2024",
		"SECRET_NAME_BILLING": "prod/db-2024", "password_policy": "Strict2024", "PASSWORD_MIN_SIZE": "twelve",
		"password_encryption": "scram-sha-256", "private_key_algorithm": "ECDSA_P256", "api_key_source": "HEADER",
		"access_token_validity": "3600", "TOKEN_URL": "https://id.example.com/oauth2/v1", "password_wo_version": "20240101",
		"access_key_id": "Ab12Cd34Ef56", "DB_PASSWORD_FILE": "db.txt", "authorization": "COGNITO_USER_POOLS", "authorization_type": "AWS_IAM",
		"checksum/secret": strings.Repeat("0f3a", 16), "adminPasswordKey": "postgres-password", "master_user_secret_kms_key_id": "1234abcd-12ab",
		"Authorization": "Bearer $TOKEN", "passenger_count": "Ab12Cd34Ef56",
	} {
		if inPlan, inError := showsUnder(t, name, value); !inPlan || !inError {
			t.Errorf("%s shows in a plan: %t, in an error: %t", name, inPlan, inError)
		}
	}
}

func TestAMessageIsMaskedByNameAndItsSentencesStay(t *testing.T) {
	for _, want := range []string{
		"GET /v1?api-key=@&page=2 failed", "sent Authorization: Bearer @ and got 401", "Authorization: Basic @", "host: db\npassword: @\nport: 5",
		`body {\"db_pwd\":\"@\"}`, "request {User:app Password:@ Port:5}", "map[token:[@]]", "run --password @ now", "Server=db;Pwd=@;Port=5",
		"export DB_PASSWORD_PROD=@", "postgres://app:@@db/app", "password =\n\"@\"", "I set password: @ by hand", "token=@ was refused: @ has expired",
		"{'secret': '@'}", "<password>@</password>",
		"invalid password: must be longer", "reading secret: ResourceNotFoundException: no such thing", "token: rotated last week",
		"arn:aws:secretsmanager:eu-west-1:111122223333:secret:db-Ab12Cd", "password_length = 1234", "password = var.db_password",
		"creating Secret (db): operation error", "getting credentials: exec: executable not found",
	} {
		fill := func(with string) string { return strings.NewReplacer("@@", with+"@", "@", with).Replace(want) }
		if got := secret.WithoutPlan().Note(fill("Zq8v-madeup-77x")); got != fill(secret.Cover) {
			t.Errorf("got %q, want %q", got, fill(secret.Cover))
		}
	}
}
