package access

import (
	"strings"

	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// family gives one name to the types that differ only in what they apply to,
// such as all of Google's IAM bindings.
func family(resourceType string) string {
	if strings.HasPrefix(resourceType, "google_") {
		for _, name := range []string{"google_iam_member", "google_iam_binding", "google_iam_policy", "google_iam_custom_role"} {
			if strings.HasSuffix(resourceType, strings.TrimPrefix(name, "google")) {
				return name
			}
		}
	}
	return provider.Unversioned(resourceType)
}

// exposure is an attribute with the values that make an object public.
type exposure struct {
	path     string
	public   []string
	effect   string
	severity report.Severity
	// evenIfNew is false for what is public by default, or is only a safeguard.
	evenIfNew bool
}

const (
	anyoneMay     = "Anyone on the internet may now use it."
	publicAddress = "It can now be reached from the internet, as far as its firewall allows."
	guardOff      = "A guard against public access is turned off."
)

func opens(path string, public ...string) exposure {
	return exposure{path: path, public: public, effect: anyoneMay, severity: report.High, evenIfNew: true}
}

func addresses(path string, public ...string) exposure {
	return exposure{path: path, public: public, effect: publicAddress, severity: report.High, evenIfNew: true}
}

// becomes is for what is often public from the start, so that only a change counts.
func becomes(path string, public ...string) exposure {
	return exposure{path: path, public: public, effect: publicAddress, severity: report.Medium}
}

func unguards(path string, off ...string) exposure {
	return exposure{path: path, public: off, effect: guardOff, severity: report.Medium}
}

var (
	publicACL      = []exposure{opens("acl", "public-read", "public-read-write", "authenticated-read")}
	publicDatabase = []exposure{addresses("publicly_accessible", "true")}
	publicBlock    = []exposure{
		unguards("block_public_acls", "false"), unguards("block_public_policy", "false"),
		unguards("ignore_public_acls", "false"), unguards("restrict_public_buckets", "false"),
	}
	publicNetwork = []exposure{becomes("public_network_access_enabled", "true")}
	wholeRange    = []exposure{addresses("end_ip_address", "255.255.255.255")}
	everyone      = []string{"allUsers", "allAuthenticatedUsers"}
	anonymous     = []exposure{opens("subject", "system:anonymous", "system:unauthenticated")}
)

var exposures = map[string][]exposure{
	"aws_s3_bucket":                      publicACL,
	"aws_s3_bucket_acl":                  publicACL,
	"aws_s3_bucket_public_access_block":  publicBlock,
	"aws_s3_account_public_access_block": publicBlock,
	"aws_db_instance":                    publicDatabase,
	"aws_rds_cluster_instance":           publicDatabase,
	"aws_redshift_cluster":               publicDatabase,
	"aws_mq_broker":                      publicDatabase,
	"aws_ami_launch_permission":          {opens("group", "all")},
	"aws_db_snapshot":                    {opens("shared_accounts", "all")},
	"aws_lambda_function_url":            {opens("authorization_type", "NONE")},
	"aws_lb":                             {becomes("internal", "false")},
	"aws_instance":                       {becomes("associate_public_ip_address", "true")},
	"aws_subnet":                         {becomes("map_public_ip_on_launch", "true")},
	"aws_eks_cluster": {
		becomes("vpc_config.endpoint_public_access", "true"), becomes("vpc_config.public_access_cidrs", "0.0.0.0/0"),
	},

	"google_iam_member":                    {opens("member", everyone...)},
	"google_iam_binding":                   {opens("members", everyone...)},
	"google_storage_bucket_access_control": {opens("entity", everyone...)},
	"google_storage_bucket":                {unguards("public_access_prevention", "inherited")},
	"google_bigquery_dataset":              {opens("access", everyone...)},
	"google_sql_database_instance": {
		addresses("settings.ip_configuration.authorized_networks", "0.0.0.0/0"), becomes("settings.ip_configuration.ipv4_enabled", "true"),
	},
	"google_container_cluster": {becomes("master_authorized_networks_config.cidr_blocks", "0.0.0.0/0")},

	"azurerm_storage_container": {opens("container_access_type", "blob", "container")},
	"azurerm_storage_account": {
		unguards("allow_nested_items_to_be_public", "true"), publicNetwork[0], becomes("network_rules.default_action", "Allow"),
	},
	"azurerm_key_vault":                                {publicNetwork[0], becomes("network_acls.default_action", "Allow")},
	"azurerm_mssql_server":                             publicNetwork,
	"azurerm_cosmosdb_account":                         publicNetwork,
	"azurerm_postgresql_flexible_server":               publicNetwork,
	"azurerm_mssql_firewall_rule":                      wholeRange,
	"azurerm_mysql_flexible_server_firewall_rule":      wholeRange,
	"azurerm_postgresql_flexible_server_firewall_rule": wholeRange,

	"kubernetes_service":              {becomes("spec.type", "LoadBalancer")},
	"kubernetes_role_binding":         anonymous,
	"kubernetes_cluster_role_binding": anonymous,
}

// guards maps the types that do nothing but forbid public access to what they guard.
var guards = map[string]string{
	"aws_s3_bucket_public_access_block":  "aws_s3_bucket",
	"aws_s3_account_public_access_block": "aws_s3_bucket",
}
