package loss

import (
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// ProtectionOff finds a deletion protection, a backup, versioning or a lock that
// is switched off or removed.
var ProtectionOff = rule.ForHarm("protection-off", report.DataLoss, provider.Unprotected,
	"Protection switched off", "Keep it on, unless the data may go. If a delete is to follow, review this as that delete.")

// PartDropped finds an update that deletes a column, an index or a replica.
var PartDropped = rule.ForHarm("part-dropped", report.DataLoss, provider.Dropped,
	"Part of the data dropped", "Check that nothing reads it, and save what is still needed.")
