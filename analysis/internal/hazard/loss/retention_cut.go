package loss

import (
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/report"
)

// RetentionCut finds an update that shortens how long data is kept.
var RetentionCut = rule.Rule{Name: "retention-cut", Kind: report.DataLoss, OnChange: retentionCut}

type retention struct {
	path, what string
	// zeroIsForever is set where 0 turns expiry off, not keeping.
	zeroIsForever bool
}

var backups = retention{"backup_retention_period", "backups", false}

var retentions = map[string]retention{
	"aws_cloudwatch_log_group":             {"retention_in_days", "logs", true},
	"aws_db_instance":                      backups,
	"aws_rds_cluster":                      backups,
	"aws_docdb_cluster":                    backups,
	"aws_neptune_cluster":                  backups,
	"aws_kinesis_stream":                   {"retention_period", "records", false},
	"aws_sqs_queue":                        {"message_retention_seconds", "messages", false},
	"google_logging_project_bucket_config": {"retention_days", "logs", false},
	"azurerm_log_analytics_workspace":      {"retention_in_days", "logs", false},
	"azurerm_postgresql_flexible_server":   {"backup_retention_days", "backups", false},
	"azurerm_mysql_flexible_server":        {"backup_retention_days", "backups", false},
}

func retentionCut(c *rule.Change) *report.Finding {
	kept, ok := retentions[c.Type()]
	if !ok || !c.Updates() {
		return nil
	}
	old, wasKnown := rule.Number(c.Before().Lookup(kept.path))
	planned, isKnown := rule.Number(c.After().Lookup(kept.path))
	shorter := planned < old
	if kept.zeroIsForever {
		shorter = planned != 0 && (shorter || old == 0)
	}
	if !wasKnown || !isKnown || !shorter {
		return nil
	}
	return &report.Finding{
		Severity: report.Medium, Confidence: report.Proven, Attribute: kept.path,
		Title:    "Retention shortened",
		Message:  rule.Capital(kept.what) + " older than the new limit are deleted.",
		Evidence: []string{c.DescribeEdit(kept.path)},
		Remedy:   "Export what must be kept before the apply.",
		Source:   c.Snippet(kept.path),
	}
}
