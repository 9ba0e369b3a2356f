package disruption

import (
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// ServiceStopped finds capacity that goes to zero, a service that is switched off,
// and a route, record, listener or release that is removed.
var ServiceStopped = rule.ForHarm("service-stopped", report.Disruption, provider.Stopped,
	"Service stopped or cut off", "Check that nothing still depends on it.")
