package access

import (
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// MadePublic finds what newly exposes something to the internet.
var MadePublic = rule.ForHarm("made-public", report.Access, provider.Public,
	"Made public", "Check that it is meant to be public.")

// GuardRemoved finds a filter, a boundary or encryption that is weakened or removed.
var GuardRemoved = rule.ForHarm("guard-removed", report.Access, provider.Unguarded,
	"Guard weakened or removed", "Keep it, or check that something else does its work.")

// AuditOff finds a log, a trail or a detector that is switched off or removed.
var AuditOff = rule.ForHarm("audit-off", report.Access, provider.Unaudited,
	"Logging or detection reduced", "Keep it, or check that something else records the same.")

// PrivilegedContainer finds a container that gains rights on its node.
var PrivilegedContainer = rule.ForHarm("privileged-container", report.Access, provider.Privileged,
	"Container gains privileges", "Give it only the capabilities and paths that it needs.")
